"""From the video's frames, at their own times, to feature frames at a fixed rate.

This is the one home of the rounding between seconds and frames.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import cv2
import numpy as np
from scipy.interpolate import make_interp_spline

from v2t_models.arrays import Flags, Floats, Image, Integers
from v2t_models.gaps import gaps_between, lasting
from v2t_models.results import Gap, Measurement

RATE = 75
"""Feature frames a second. A phone has three states, and at 25 a second a short word would not fit them."""

PICTURE_STRIDE = 3
"""Feature frames to each picture that the network sees."""

_LONGEST_INTERVAL = 0.45
"""Seconds. Pictures further apart than this have a gap between them."""
_GAP_FRAMES = 2 * RATE
"""A longer gap gets no more frames than this: enough to end one utterance and start another."""
_DEFAULT_PERIOD = 0.04


class Fault(NamedTuple):
    """A refusal's code, and the value that broke its limit."""

    code: str
    measured: Measurement | None = None


class _Stretch(NamedTuple):
    start: float
    end: float
    fault: Fault | None


@dataclass(frozen=True)
class Timeline:
    edges: Floats
    """(frames + 1,), seconds: frame i lasts from edge i to edge i + 1."""
    seen: Flags
    """(frames,): False in gaps."""
    gaps: tuple[Gap, ...]

    @property
    def start(self) -> float:
        return self.time_of(0)

    @property
    def end(self) -> float:
        return self.time_of(-1)

    @property
    def duration(self) -> float:
        return round(self.end - self.start, 3)

    @property
    def centres(self) -> Floats:
        """(frames,), seconds."""
        return self.edges[:-1] + 0.5 / RATE

    def time_of(self, boundary: int) -> float:
        """Seconds, to the millisecond, at which that frame starts."""
        return round(float(self.edges[boundary]), 3)

    def frames_between(self, start: float, end: float) -> slice:
        return slice(*np.searchsorted(self.centres, [start, end]).tolist())

    def between(self, start: float, end: float) -> tuple["Timeline", slice]:
        """The timeline of a stretch that overlaps this one, and which of these frames it has.

        It is never empty: in a long gap, which has few frames, it gets the one that lasts over it.
        """
        low, high = (np.rint(np.array([start, end]) * RATE) / RATE).clip(self.edges[0], self.edges[-1])
        first = min(int(np.searchsorted(self.edges, low, "right")), len(self.seen)) - 1
        last = max(int(np.searchsorted(self.edges, high)), first + 1)
        edges = np.concatenate([[low], self.edges[first + 1 : last], [high]])
        return Timeline(edges, self.seen[first:last], gaps_between(self.gaps, start, end)), slice(first, last)


def timeline_of(
    times: Floats, faults: Sequence[Fault | None], span: tuple[float, float] | None = None
) -> Timeline:
    """`times` is (pictures,), seconds. `faults` says why each picture is of no use, if it is not.

    `span` is the stretch in which these are all the pictures: by default, from 0 to the end of the last.
    """
    period = min(float(np.median(np.diff(times))), _LONGEST_INTERVAL) if len(times) > 1 else _DEFAULT_PERIOD
    start, end = span or (0.0, float(times[-1]) + period)
    runs = groupby(_stretches(times, faults, period, start, end), lambda each: each.fault and each.fault.code)
    gaps, origin = tuple(_gap(code, list(run)) for code, run in runs if code), round(start * RATE)
    count = max(round(end * RATE) - origin, 1)
    seen, kept = np.ones(count, bool), np.ones(count + 1, bool)
    for each in gaps:
        first, last = round(each.start * RATE) - origin, round(each.end * RATE) - origin
        seen[first : max(last, first + 1)] = False
        kept[first + _GAP_FRAMES // 2 : max(last - _GAP_FRAMES // 2, 0)] = False
    return Timeline((origin + np.flatnonzero(kept)) / RATE, seen[kept[:-1]], gaps)


def resampled(times: Floats, values: Floats, timeline: Timeline) -> Floats:
    """Spline `values`, (pictures, dimensions) at `times`, to (frames, dimensions).

    No spline crosses a gap. A gap's frames repeat their nearest neighbour, so that filters see no jump.
    """
    centres = timeline.centres
    runs = np.unique(np.searchsorted(times, [0, *(each.end - 1e-6 for each in timeline.gaps), np.inf]))
    halfway = [(times[start - 1] + times[start]) / 2 for start in runs[1:-1]]
    pieces = [
        _spline(times[start:end], values[start:end], wanted)
        for start, end, wanted in zip(
            runs[:-1], runs[1:], np.split(centres, np.searchsorted(centres, halfway)), strict=True
        )
    ]
    return np.concatenate(pieces, dtype=np.float32)


def blended(times: Floats, pictures: Sequence[Image], timeline: Timeline) -> Image:
    """A picture at every `PICTURE_STRIDE`th frame, mixed from the two of `pictures` on either side."""
    places = np.interp(timeline.edges[:-1:PICTURE_STRIDE], times, np.arange(len(times)))
    result = np.empty((len(places), *pictures[0].shape), np.uint8)
    for picture, place in zip(result, places.tolist(), strict=True):
        before, share = int(place), place % 1
        cv2.addWeighted(pictures[before], 1 - share, pictures[math.ceil(place)], share, 0, dst=picture)
    return result


def window_of(frames: int, offsets: Integers) -> Integers:
    """(frames, offsets): each frame's neighbours, with the ends repeated."""
    return np.add.outer(np.arange(frames), offsets).clip(0, frames - 1)


def _spline(times: Floats, values: Floats, wanted: Floats) -> Floats:
    if len(times) == 1:
        return np.repeat(values, len(wanted), axis=0)
    spline = make_interp_spline(times, values, k=3 if len(times) > 3 else 1, check_finite=False)
    result: Floats = spline(wanted.clip(times[0], times[-1]))
    return result


def _stretches(
    times: Floats, faults: Sequence[Fault | None], period: float, start: float, end: float
) -> Iterator[_Stretch]:
    """The waits between the pictures of a slow recorder are part of its slowness."""
    first, *following = np.append(times, end).tolist()
    if first - start > _LONGEST_INTERVAL or not following:
        yield _Stretch(start, first, _waiting(first - start))
    for time, after, fault in zip(times.tolist(), following, faults, strict=True):
        if after - time <= _LONGEST_INTERVAL + 1e-9 or (fault and fault.code == "too_few_pictures"):
            yield _Stretch(time, after, fault)
        else:
            yield _Stretch(time, time + period, fault)
            yield _Stretch(time + period, after, _waiting(after - time))


def _waiting(seconds: float) -> Fault:
    return Fault("no_pictures", Measurement("seconds_between_pictures", round(seconds, 2), _LONGEST_INTERVAL))


def _gap(code: str, run: list[_Stretch]) -> Gap:
    """With the middle one of the run's measurements."""
    measured = [each.fault.measured for each in run if each.fault and each.fault.measured]
    measured.sort(key=lambda each: each.value)
    return lasting(run[0].start, run[-1].end, code, measured[len(measured) // 2] if measured else None)
