"""Reading one clip: the whole of it, as a list of steps."""

from collections.abc import Sequence

from v2t_models.confidence.hypothesis import hypothesis_of
from v2t_models.confidence.n_best import n_best
from v2t_models.confidence.speech import FEWEST_FRAMES, speech_of, why_unread
from v2t_models.confidence.timed_lattices import viseme_lattice
from v2t_models.decoding.visemes import viseme_segments
from v2t_models.language.lexicon import Pronunciations
from v2t_models.language.open_language import Hints
from v2t_models.language.word_graph import WordGraph
from v2t_models.lip_model import LipModel
from v2t_models.networks import language_for, network_for
from v2t_models.progress import Progress, unreported
from v2t_models.results import FaceTrack, Gap, Reading, TimedLattice
from v2t_models.scored_clip import ScoredClip
from v2t_models.scoring import score_clip
from v2t_models.validation.expectation import assessed
from v2t_models.validation.footing import footing_of
from v2t_models.validation.rung import Rung
from v2t_models.video.source import Video


def read(
    model: LipModel,
    video: Video,
    language: WordGraph | Hints | None = None,
    pronunciations: Pronunciations | None = None,
    faces: Sequence[FaceTrack] = (),
    progress: Progress = unreported,
) -> Reading:
    return transcribe(model, score_clip(model, video, faces, progress), language, pronunciations)


def transcribe(
    model: LipModel,
    clip: ScoredClip,
    language: WordGraph | Hints | None = None,
    pronunciations: Pronunciations | None = None,
    camera: Rung | None = None,
) -> Reading:
    """The words of the clip, under a grammar or else open English. `camera` is that camera's validation."""
    if clip.timeline.seen.sum() < FEWEST_FRAMES:
        return _refused(clip, clip.timeline.gaps)
    wanted = language_for(model, language, pronunciations)
    network, footing = network_for(model, wanted), footing_of(model.rungs, clip.conditions, camera)
    found = hypothesis_of(speech_of(clip, model.filler, footing.usual), network, footing.usual)
    if not found.words:
        return _refused(clip, found.gaps)
    result = assessed(model, found, footing, wanted)
    return Reading(
        words=result.words,
        gaps=found.gaps,
        word_lattice=found.timed_lattice,
        viseme_lattice=viseme_lattice(viseme_segments(found.lattice, network, clip), clip.timeline),
        duration=clip.timeline.duration,
        expected_word_error_rate=result.error_rate,
        basis=result.basis,
        conditions=clip.conditions,
        n_best=n_best(result.words, found.timed_lattice, found.gaps),
    )


def _refused(clip: ScoredClip, gaps: tuple[Gap, ...]) -> Reading:
    duration = clip.timeline.duration
    reason = why_unread(gaps, duration)
    return Reading((), gaps, TimedLattice(), TimedLattice(), duration, reason, conditions=clip.conditions)
