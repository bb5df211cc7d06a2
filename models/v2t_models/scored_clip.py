"""A clip's state scores: all that reading, searching and comparing need of it, and small enough to keep."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from v2t_models.arrays import Floats, Integers
from v2t_models.features.timeline import Timeline
from v2t_models.results import Conditions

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

    def scores(self, start: int = 0, end: int | None = None) -> Floats:
        """(frames, states): unscaled log likelihoods, less that of each frame's best state."""
        return self.shortfalls[start:end] * np.float32(-STEP / self.scale)

    def part(self, start: float, end: float) -> "ScoredClip":
        """From `start` to `end` seconds, on the same clock, with all the gaps.

        It holds a frame more at each end, so that it is not empty even in a long gap, which has few.
        """
        inside = self.timeline.frames_between(start, end)
        first, last = max(inside.start - 1, 0), inside.stop + 1
        timeline = replace(
            self.timeline, edges=self.timeline.edges[first : last + 1], seen=self.timeline.seen[first:last]
        )
        return replace(
            self, timeline=timeline, shortfalls=self.shortfalls[first:last], peaks=self.peaks[first:last]
        )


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
