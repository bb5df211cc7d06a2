"""From a file to state scores: the slow part of every job on a clip.

A clip is scored in parts that depend on nothing but the file. Any worker may therefore score any of them, in
any order and in the same memory, and they join up the same.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from v2t_models.errors import InputError
from v2t_models.features.observation import Observation, observe
from v2t_models.features.timeline import RATE
from v2t_models.lip_model import LipModel
from v2t_models.passages import CONTEXT, whole
from v2t_models.progress import Progress, part, unreported, with_shares
from v2t_models.recogniser import measurements_of
from v2t_models.results import FaceTrack
from v2t_models.scored_clip import ScoredClip, scored_clip
from v2t_models.tracking.follow import TrackedFrame, follow
from v2t_models.video.frames import read_frames
from v2t_models.video.source import Video
from v2t_models.views.sights import Sight, sights_of

PART_SECONDS = 120
_MARGIN = 4
"""Seconds that are read on either side of a part. The drift's window and the network reach no further."""
_SLICE_SECONDS = 10


@dataclass(frozen=True)
class Part:
    slices: tuple[ScoredClip, ...]
    """One after another, each in one view and with its own conditions."""


def parts_between(duration: float, start: float = 0.0, end: float = math.inf) -> range:
    """The numbers of the parts that a stretch needs, in a clip of that duration."""
    if not 0 <= start < min(end, duration - 1 / RATE):  # The last feature frame may end just short of it.
        raise InputError("bad_range", f"There is nothing from {start:g} s on. The clip lasts {duration:g} s.")
    last = len(_edges(0, duration, PART_SECONDS)) - 2
    first, final = (min(int(time // PART_SECONDS), last) for time in _widened(start, end, CONTEXT, duration))
    return range(first, final + 1)


def score_part(
    model: LipModel,
    video: Video,
    number: int,
    faces: Sequence[FaceTrack] = (),
    progress: Progress = unreported,
) -> Part:
    """Only the clip's pictures are used."""
    duration = video.index.duration
    start, end = _edges(0, duration, PART_SECONDS)[number : number + 2]
    span = _widened(start, end, _MARGIN, duration)
    seen = observe(model.face, _tracked(model, video, faces, *span, part(progress, 0, 0.9)), span)
    sights = sights_of(model, video, faces, seen, span, part(progress, 0.9, 1))
    edges = _edges(start, end, _SLICE_SECONDS)
    slices = tuple(each for sight in sights for each in _slices(model, sight, edges))
    progress(1)
    return Part(slices)


def scores_of(model: LipModel, seen: Observation) -> ScoredClip:
    scorer, recipe = model.scorer, model.provenance.recipe
    blocks = scorer.blocks(seen.mouths, measurements_of(seen, recipe)) if seen.seen_frames else ()
    clip = scored_clip(blocks, model.units.states, scorer.visual_scale, seen.timeline, seen.conditions)
    return clip.with_track(seen.parameters)


def score_slices(
    model: LipModel, video: Video, faces: Sequence[FaceTrack] = (), progress: Progress = unreported
) -> Iterator[ScoredClip]:
    for number, share in with_shares(parts_between(video.index.duration), progress):
        yield from score_part(model, video, number, faces, share).slices


def score_clip(model: LipModel, video: Video, faces: Sequence[FaceTrack] = ()) -> ScoredClip:
    """All of a short clip at once."""
    return whole(score_slices(model, video, faces))


def _slices(model: LipModel, sight: Sight, edges: Sequence[float]) -> Iterator[ScoredClip]:
    """Those between the `edges`, cut short where the sight starts and ends."""
    clip = scores_of(model, sight.seen)
    for each in pairwise(np.unique(np.clip(edges, sight.start, sight.end)).tolist()):
        yield replace(clip.between(*each), conditions=sight.conditions_between(*each))


def _edges(start: float, end: float, step: int) -> list[float]:
    """What is left over joins the last step, unless it is a fair share of one."""
    return [start, *np.arange(start + step, end - step / 4, step).tolist(), end]


def _widened(start: float, end: float, margin: float, duration: float) -> tuple[float, float]:
    return max(start - margin, 0.0), min(end + margin, duration)


def _tracked(
    model: LipModel, video: Video, faces: Sequence[FaceTrack], start: float, end: float, progress: Progress
) -> Iterator[TrackedFrame]:
    """Nothing is decoded for a part that the chosen faces are not in."""
    if faces and all(face.end < start or end < face.start for face in faces):
        times = video.index.times
        return (TrackedFrame(time, None) for time in times[(start <= times) & (times < end)].tolist())
    return follow(model.face.tracker, read_frames(video, start, end, progress), faces)
