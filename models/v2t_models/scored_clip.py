"""A clip's state scores: all that reading, searching and comparing need of it, and small enough to keep."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from v2t_models.arrays import Floats, Integers
from v2t_models.boosting.track import no_track, track_of
from v2t_models.features.timeline import Timeline
from v2t_models.gaps import joined_gaps
from v2t_models.results import Conditions, mappings_in

STEP = 0.02
"""Of a scaled log likelihood. Rounding to it moves a word's score by about 0.03."""


@dataclass(frozen=True, eq=False)
class ScoredClip:
    timeline: Timeline
    conditions: Conditions | None
    shortfalls: Integers
    """(frames, states), bytes: how many `STEP`s each state scores below the frame's best. 0 in gaps."""
    peaks: Floats
    """(frames,): the scaled score of the frame's best state."""
    scale: float
    """The weight of the visual scores against the language scores."""
    track: Integers = field(default_factory=no_track)
    """(frames, modes), signed bytes: what the boosted classifiers see."""

    def scores(self, start: int = 0, end: int | None = None) -> Floats:
        """(frames, states): unscaled log likelihoods, less that of each frame's best state."""
        return self.shortfalls[start:end] * np.float32(-STEP / self.scale)

    def between(self, start: float, end: float) -> "ScoredClip":
        """From `start` to `end` seconds, on the same clock."""
        timeline, frames = self.timeline.between(start, end)
        shortfalls, peaks, track = self.shortfalls[frames], self.peaks[frames], self.track[frames]
        return replace(self, timeline=timeline, shortfalls=shortfalls, peaks=peaks, track=track)

    def with_track(self, parameters: Floats) -> "ScoredClip":
        """`parameters` are an observation's."""
        return replace(self, track=track_of(parameters, len(self.peaks)))


def joined_clip(clips: Sequence[ScoredClip]) -> ScoredClip:
    """Each starts where the one before it ends."""
    timelines = [clip.timeline for clip in clips]
    timeline = Timeline(
        np.concatenate([*(each.edges[:-1] for each in timelines), timelines[-1].edges[-1:]]),
        np.concatenate([each.seen for each in timelines]),
        joined_gaps(gap for each in timelines for gap in each.gaps),
    )
    arrays = zip(*((clip.shortfalls, clip.peaks, clip.track) for clip in clips), strict=True)
    shortfalls, peaks, track = map(np.concatenate, arrays)
    return ScoredClip(timeline, _typical(clips), shortfalls, peaks, clips[0].scale, track)


def _typical(clips: Sequence[ScoredClip]) -> Conditions | None:
    """The median of each measure over the frames that can be read."""
    measured = [
        (clip.conditions.figures, clip.timeline.seen.sum() + 1e-3) for clip in clips if clip.conditions
    ]
    if not measured:
        return None
    values, weights = zip(*measured, strict=True)
    typical = Conditions(*np.quantile(values, 0.5, axis=0, method="inverted_cdf", weights=weights).tolist())
    return replace(typical, mappings=mappings_in(clip.conditions for clip in clips))


def scored_clip(
    blocks: Iterable[Floats], states: int, scale: float, timeline: Timeline, conditions: Conditions | None
) -> ScoredClip:
    """`blocks` are (frames, states) log likelihoods, one after another. Frames that they lack get none."""
    frames, start = len(timeline.seen), 0
    shortfalls, peaks = np.zeros((frames, states), np.uint8), np.zeros(frames, np.float32)
    for block in blocks:
        span = np.s_[start : start + len(block)]
        seen = timeline.seen[span]
        scaled = block[: len(seen)] * (np.float32(scale) * seen[:, None])
        peaks[span] = scaled.max(axis=1)
        shortfalls[span] = np.rint((peaks[span, None] - scaled) * np.float32(1 / STEP)).clip(0, 255)
        start += len(block)
    return ScoredClip(timeline, conditions, shortfalls, peaks, scale)
