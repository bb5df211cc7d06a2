"""Which frames cannot be read, and why."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

import numpy as np

from v2t_models.arrays import Flags, Floats
from v2t_models.features.measures import Measures
from v2t_models.features.timeline import Fault
from v2t_models.results import Measurement


class _Limit(NamedTuple):
    code: str
    measure: str
    value: float
    is_least: bool
    only_if: "_Limit | None" = None

    def broken(self, measures: Measures) -> Flags:
        broken = self.broken_by(getattr(measures, self.measure))
        return broken & self.only_if.broken(measures) if self.only_if else broken

    def broken_by(self, values: Floats) -> Flags:
        return values.round(2) < self.value if self.is_least else values.round(2) > self.value

    def fault(self, value: float) -> Fault:
        return Fault(self.code, Measurement(self.measure, round(value, 2), self.value))


MOST_TURN = 30.0
_MISFIT = _Limit("model_does_not_fit", "face_misfit", 0.2, is_least=False)


# Causes come before their effects: a face that is tiny or turned away fits no model either.
_LIMITS = (
    _Limit("lips_too_small", "true_lip_height_px", 4.0, is_least=True),
    _Limit("too_few_pictures", "pictures_per_second", 6.0, is_least=True),
    _Limit("turned_away", "turn_degrees", MOST_TURN, is_least=False),
    _Limit("turned_away", "turn_degrees", 15.0, is_least=False, only_if=_MISFIT),
    _MISFIT,
    _Limit("mouth_hidden", "mouth_misfit", 1.0, is_least=False),
)
SLIVER = 0.5
"""Seconds. It is also the longest time between searches for a face that cannot be followed."""

NO_FACE = Fault("no_face")


def faults_of(measures: Measures, all_times: Floats) -> list[Fault | None]:
    """One for each of `all_times`: None where the frame can be read."""
    faults: list[Fault | None] = [NO_FACE] * len(all_times)
    places = np.searchsorted(all_times, measures.times)
    for place, fault in zip(places.tolist(), _judged(measures), strict=True):
        faults[place] = fault
    unfollowed = np.zeros(len(all_times), bool)
    unfollowed[places] = ~measures.followed
    _spread(faults, all_times, unfollowed, NO_FACE)
    _spread(faults, all_times, np.array([fault not in (None, NO_FACE) for fault in faults]), None)
    return faults


def first_fault(typical: Mapping[str, float]) -> Fault | None:
    """From those of the `Measures` that are known, by name."""
    for limit in _LIMITS:
        if limit.measure in typical and not limit.only_if and limit.broken_by(np.array(typical[limit.measure])):
            return limit.fault(typical[limit.measure])
    return None


def _judged(measures: Measures) -> list[Fault | None]:
    """A face that shows no other fault and still cannot be followed has something over it."""
    faults: list[Fault | None] = [None if each else Fault("mouth_hidden") for each in measures.followed]
    for limit in reversed(_LIMITS):
        values = getattr(measures, limit.measure)
        for place in np.flatnonzero(limit.broken(measures)).tolist():
            faults[place] = limit.fault(float(values[place]))
    return faults


def _spread(faults: list[Fault | None], times: Floats, sources: Flags, over: Fault | None) -> None:
    """Short runs of `over` take the fault of a neighbour that is one of the `sources`."""
    for start, end in list(_runs(faults, over)):
        beside = [place for place in (start - 1, end) if 0 <= place < len(faults) and sources[place]]
        if beside and times[min(end, len(times) - 1)] - times[start] < SLIVER:
            faults[start:end] = [faults[beside[0]]] * (end - start)


def _runs(faults: list[Fault | None], wanted: Fault | None) -> Iterator[tuple[int, int]]:
    for found, run in groupby(range(len(faults)), lambda place: faults[place] == wanted):
        if found:
            places = list(run)
            yield places[0], places[-1] + 1
