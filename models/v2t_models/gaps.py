"""Cutting and joining the stretches of a clip that were not read."""

from collections.abc import Iterable
from dataclasses import replace

from v2t_models.refusals import gap
from v2t_models.results import Gap, Measurement

_TOUCHING = 1e-3
"""Seconds."""


def lasting(start: float, end: float, code: str, measured: Measurement | None) -> Gap:
    """A gap. Where what it measures is a length of time, that is at least its own."""
    start, end, seconds = round(start, 9), round(end, 9), round(end - start, 2)
    if code == "no_face":
        measured = Measurement("seconds_without_face", seconds, 0)
    elif code == "no_pictures" and measured:
        measured = replace(measured, value=max(measured.value, seconds))
    return gap(start, end, code, measured)


def gaps_between(gaps: Iterable[Gap], start: float, end: float) -> tuple[Gap, ...]:
    return tuple(
        replace(each, start=max(each.start, start), end=min(each.end, end))
        for each in gaps
        if each.start < end - _TOUCHING and start + _TOUCHING < each.end
    )


def joined_gaps(gaps: Iterable[Gap]) -> tuple[Gap, ...]:
    """Those that touch and have one reason become one, measured as the longer. They are in order of time."""
    joined: list[Gap] = []
    for each in gaps:
        if joined and joined[-1].reason == each.reason and each.start - joined[-1].end < _TOUCHING:
            longer = max(joined[-1], each, key=lambda part: part.end - part.start)
            joined[-1] = lasting(joined[-1].start, each.end, each.reason, longer.measured)
        else:
            joined.append(each)
    return tuple(joined)


def seconds_of(gaps: Iterable[Gap]) -> float:
    return sum(each.end - each.start for each in gaps)
