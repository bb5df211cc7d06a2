"""From a stream of scores to passages that end at pauses, so that each can be read on its own."""

import math
from collections.abc import Iterable, Iterator

import numpy as np
from scipy.ndimage import uniform_filter1d

from v2t_models.decoding.filler import Filler
from v2t_models.errors import InputError
from v2t_models.features.faults import CROWDED
from v2t_models.features.timeline import RATE
from v2t_models.gaps import gaps_between
from v2t_models.scored_clip import ScoredClip, joined_clip

CONTEXT = 3.0
"""Seconds on either side of a time range, so that words at its edges are judged as in the whole clip."""
_SHORTEST, _LONGEST, _LEAST_LEFT = 30, 45, 5
"""Seconds."""


def passages(
    slices: Iterable[ScoredClip], filler: Filler, start: float = 0.0, end: float = math.inf
) -> Iterator[ScoredClip]:
    """Every frame of the time range and its context is in exactly one, and each reaches into the range."""
    waiting: list[ScoredClip] = []
    for each in _asked(slices, start, end):
        waiting.append(each)
        while each.timeline.end - (first := waiting[0].timeline.start) > _LONGEST + _LEAST_LEFT:
            cut = _widest_pause(joined_clip(_between(waiting, first + _SHORTEST, first + _LONGEST)), filler)
            yield joined_clip(_between(waiting, first, cut))
            waiting = _between(waiting, cut, math.inf)
    yield joined_clip(waiting)


def whole(slices: Iterable[ScoredClip], start: float = 0.0, end: float = math.inf) -> ScoredClip:
    """The time range and its context, all held at once."""
    return joined_clip(list(_asked(slices, start, end)))


def _asked(slices: Iterable[ScoredClip], start: float, end: float) -> Iterator[ScoredClip]:
    for each in slices:
        for gap in gaps_between(each.timeline.gaps, start, end):
            if gap.reason == CROWDED.code:
                raise InputError(gap.reason, f"At {gap.start:.1f} s: {gap.detail} {gap.remedy}")
        yield from _between([each], start - CONTEXT, end + CONTEXT)


def _between(slices: Iterable[ScoredClip], start: float, end: float) -> list[ScoredClip]:
    low, high = start + 0.5 / RATE, end - 0.5 / RATE
    return [
        each.between(start, end) for each in slices if each.timeline.start < high and low < each.timeline.end
    ]


def _widest_pause(clip: ScoredClip, filler: Filler) -> float:
    """The time of its middle. Where the lips never pause, a time between two of the filler's words."""
    path = filler.best_path(clip.shortfalls)
    speaking = path.speaking & clip.timeline.seen
    near = speaking.astype(float)
    for _ in range(2):  # What lies outside the clip may be speech.
        near = uniform_filter1d(near, RATE, mode="constant", cval=1)
    inside_word = speaking & (np.diff(path.scores, prepend=path.scores[0]) == 0)
    return clip.timeline.time_of(int(np.argmin(near + speaking + inside_word)))
