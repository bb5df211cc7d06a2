"""Which view each stretch of a clip is read through."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np
from scipy.ndimage import label

from v2t_models.arrays import Flags, Floats
from v2t_models.faces.pose import turn_between
from v2t_models.features.faults import SLIVER
from v2t_models.features.windows import nearest, running_median
from v2t_models.results import ViewMapping
from v2t_models.views.coverage import ENROLLED_REACH, REACH, pose_in

Choice = ViewMapping | Literal["enrolled", "uncovered"]

_TICK = 0.2
"""Seconds."""
_STEADYING = 5
"""Ticks."""
_HELD, _HELD_ENROLLED = 8, 3
"""Ticks for which a pose must be held. A shorter glance is not worth learning a view for."""
_SHARE_OF_SHORT_CLIP = 0.6


class Stretch(NamedTuple):
    start: float
    end: float
    choice: Choice


def stretches_of(
    times: Floats, poses: Floats, span: tuple[float, float], enrolled: Floats, views: Sequence[ViewMapping]
) -> list[Stretch]:
    """All of `span`, in order. `poses`, (frames, 2), are those of the face at `times`.

    A moment that has no face, or whose pose is not held, goes with the nearest that is. That view's own
    limits then say whether it can be read.
    """
    ticks = _TICK * (np.arange(round(span[0] / _TICK), round(span[1] / _TICK)) + 0.5)
    ticks = ticks[np.abs(times[nearest(times, ticks)] - ticks) < SLIVER]
    sampled = poses[nearest(times, ticks)]
    chosen = _choices(running_median(sampled, _STEADYING), enrolled, views) if len(ticks) else {}
    places = sorted(chosen)
    changes = [(before, after) for before, after in pairwise(places) if chosen[before] != chosen[after]]
    cuts = [round(_TICK * round(float(ticks[list(each)].mean()) / _TICK), 3) for each in changes]
    choices = [chosen[places[0]] if places else "enrolled", *(chosen[after] for _, after in changes)]
    return list(map(Stretch, [span[0], *cuts], [*cuts, span[1]], choices))


def _choices(poses: Floats, enrolled: Floats, views: Sequence[ViewMapping]) -> dict[int, Choice]:
    """By tick. Real pairs come before renderings, and then the view that suits most, so that few are used."""
    chosen: dict[int, Choice] = {}
    free, turned = np.ones(len(poses), bool), turn_between(poses, enrolled) > ENROLLED_REACH
    least = min(_HELD, _SHARE_OF_SHORT_CLIP * len(poses))

    def held_turned(suited: Flags) -> Flags:
        return _held(free & suited, least, turned)

    def choose(choice: Choice, ticks: Flags) -> None:
        chosen.update(dict.fromkeys(np.flatnonzero(ticks).tolist(), choice))
        free[ticks] = False

    choose("enrolled", _held(~turned, _HELD_ENROLLED, ~turned))
    if not (free & turned).any():
        return chosen
    distances = {view: turn_between(poses, pose_in(view)) / REACH for view in views}
    for source in "paired", "rendered":
        while claims := {
            view: ticks
            for view, distance in distances.items()
            if view.source == source and (ticks := held_turned(distance <= 1)).any()
        }:
            best = max(claims, key=lambda view: np.sum(2 - distances[view][claims[view]] ** 2))
            choose(best, claims[best])
    choose("uncovered", held_turned(np.all([distance > 1 for distance in distances.values()], axis=0)))
    return chosen


def _held(flags: Flags, least: float, mostly: Flags) -> Flags:
    """The runs of `flags` that have at least so many ticks, of which most are `mostly`."""
    runs = label(flags)[0]
    lengths = np.bincount(runs)
    held: Flags = flags & ((lengths >= least) & (2 * np.bincount(runs, mostly) > lengths))[runs]
    return held
