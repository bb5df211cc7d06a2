"""From a file to state scores: the slow part of every job on a clip."""

from collections.abc import Sequence

from v2t_models.features.observation import Observation, observe
from v2t_models.lip_model import LipModel
from v2t_models.progress import Progress, part, unreported
from v2t_models.results import FaceTrack
from v2t_models.scored_clip import ScoredClip, scored_clip
from v2t_models.tracking.follow import follow
from v2t_models.video.frames import read_frames
from v2t_models.video.source import Video


def score_clip(
    model: LipModel, video: Video, faces: Sequence[FaceTrack] = (), progress: Progress = unreported
) -> ScoredClip:
    """Only the clip's pictures are used."""
    tracked = follow(model.face.tracker, read_frames(video, progress=part(progress, 0, 0.95)), faces)
    clip = score_observation(model, observe(model.face, tracked))
    progress(1)
    return clip


def score_observation(model: LipModel, observation: Observation) -> ScoredClip:
    scorer = model.scorer
    blocks = scorer.blocks(observation.mouths, observation.parameters) if observation.seen_frames else ()
    return scored_clip(
        blocks, model.units.states, scorer.VISUAL_SCALE, observation.timeline, observation.conditions
    )
