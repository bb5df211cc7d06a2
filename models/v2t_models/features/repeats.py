"""Which frames only repeat the picture before, as when a slow recording is padded to a standard rate.

A re-encoded repeat is not identical, and a still face hardly changes either, so a small change proves
nothing. The evidence is the moments at which the lips move: in padded footage, each is a jump beside a held
picture. Stillness takes the cadence of the nearest such moments.
"""

import math

import numpy as np

from v2t_models.arrays import Flags, Floats, Integers
from v2t_models.features.windows import nearest, neighbours, running_median

_MOVE_CHANGE = 0.2
"""The least `TrackedFrame.change` of a move."""
_MOVE_ARTICULATION = 0.22
"""An encoder's key frame changes the picture too, but not in the ways that speech does."""
_PLAIN_MOVE = 0.48
"""Change and articulation together. Key frames seldom do this much, so it counts as a move of any kind."""
_HELD = 0.3
"""A frame that changes less than this share of a nearby move holds its picture."""
_LONGEST_HOLD = 60
"""Frames."""
_FEWEST_MOVES, _WINDOW = 3, 15
_HELD_BOTH_SIDES = 0.6
"""The share of a window's moves that shows padding to twice the rate or more."""
_HELD_ONE_SIDE, _FEWEST_ONE_SIDED = 0.9, 8
"""The same for lighter padding, which compression can mimic for a few moves."""
_LONG_HOLD = 4
"""Frames. A few moves in a row between such holds need no window to confirm them."""
_VISIBLE_CHANGE = 0.12
_REGULARITY = 3.0
"""The cost of leaving the cadence, against the logarithm of a frame's change."""
_LEAST_CHANGE = 0.02


def distinct_pictures(changes: Floats, articulation: Floats) -> Flags:
    """(frames,): False for repeats. `articulation` is `Fit.leading` of the lips.

    A change that is not known is infinite, and its frame is no repeat.
    """
    moves, holds = _moves(changes, articulation)
    if len(moves) < _FEWEST_MOVES:
        return np.ones(len(changes), bool)
    cadences = _cadences(holds)[nearest(moves.astype(float), np.arange(len(changes), dtype=float))]
    if (cadences == 1).all():
        return np.ones(len(changes), bool)
    distinct: Flags = _on_the_beat(changes, cadences) | (cadences == 1) | _plainly_new(changes)
    return distinct


def picture_rates(times: Floats) -> Floats:
    """(pictures,): how many there are a second, around each. One dropped stretch does not lower it."""
    if len(times) < 2:
        return np.ones(len(times))
    intervals = running_median(np.diff(times), 5)
    return 1 / np.append(intervals, intervals[-1])


def _moves(changes: Floats, articulation: Floats) -> tuple[Integers, Integers]:
    """The frames at which the lips move, and their holds. Speech is never one jump on its own."""
    steps = np.linalg.norm(np.diff(articulation, axis=0, prepend=articulation[:1]), axis=1)
    moved = (steps > _MOVE_ARTICULATION) | (steps + changes > _PLAIN_MOVE)
    moves = np.flatnonzero(moved & (changes > _MOVE_CHANGE) & np.isfinite(changes))
    holds = _holds(changes, moves)
    apart = np.minimum(np.diff(moves, prepend=-np.inf), np.diff(moves, append=np.inf))
    shortest = holds.min(axis=1)
    kept = (shortest <= 2) | (apart <= 4 * shortest + 2)
    return moves[kept], holds[kept]


def _holds(changes: Floats, moves: Integers) -> Integers:
    """(moves, 2): the frames back to the change before each move, and on to the change after it.

    A hold that the clip's start or end cuts short is taken to be as long as the other.
    """
    padded = np.pad(changes, _LONGEST_HOLD, constant_values=np.inf)
    offsets = np.outer([-1, 1], np.arange(1, _LONGEST_HOLD + 1))
    changed = padded[_LONGEST_HOLD + moves[:, None, None] + offsets] > _HELD * changes[moves, None, None]
    changed[:, :, -1] = True
    holds = changed.argmax(axis=2) + 1
    cut = np.isinf(padded[_LONGEST_HOLD + moves[:, None] + holds * [-1, 1]])
    whole: Integers = np.where(cut, holds.max(axis=1, keepdims=True), holds)
    return whole


def _cadences(holds: Integers) -> Floats:
    """(moves,): frames to a picture, around each move. Short runs find where a recorder changes speed."""
    cadences = _window_cadences(holds)
    runs, long = neighbours(len(holds), _FEWEST_MOVES), cadences >= _LONG_HOLD
    slow = runs[holds[runs].min(axis=(1, 2)) >= _LONG_HOLD]
    quick = runs[holds[runs].max(axis=(1, 2)) <= 2]
    if len(slow):
        cadences[slow] = np.where(long[slow], cadences[slow], _usual_hold(holds[slow])[:, None])
    cadences[quick[long[quick]]] = 1
    return cadences


def _window_cadences(holds: Integers) -> Floats:
    windows = holds[neighbours(len(holds), _WINDOW)]
    padded = (windows.min(axis=2) > 1).mean(axis=1) >= _HELD_BOTH_SIDES
    if len(holds) >= _FEWEST_ONE_SIDED:
        briefly_held = (windows.max(axis=2) > 1) & (windows.min(axis=2) < _LONG_HOLD)
        padded |= briefly_held.mean(axis=1) >= _HELD_ONE_SIDE
    return np.where(padded, _usual_hold(windows), 1)


def _usual_hold(windows: Integers) -> Floats:
    """(windows, moves, 2) to (windows,). Trimmed, since a picture much like the last doubles a hold."""
    lengths = windows.reshape(len(windows), -1)
    usual = np.sort(lengths, axis=1)[:, 2 * lengths.shape[1] // 5, None]
    mean: Floats = np.average(lengths, axis=1, weights=np.abs(lengths - usual) <= 1)
    return mean


def _plainly_new(changes: Floats) -> Flags:
    """Kept whatever the cadence, since a repeat changes far less than one of its neighbours."""
    largest: Floats = changes[neighbours(len(changes), 3)].max(axis=1)
    return (changes > _VISIBLE_CHANGE) & (changes >= 0.6 * largest)


def _on_the_beat(changes: Floats, cadences: Floats) -> Flags:
    """The frames that change most while keeping near the cadence, by dynamic programming."""
    levels = np.log(changes.clip(_LEAST_CHANGE, 1))
    gains = (levels - levels[neighbours(len(levels), 9)].mean(axis=1)).tolist()
    totals, earlier = [0.0], [0]
    for frame, cadence in enumerate(cadences[1:].tolist(), 1):
        total, source = max(
            (totals[frame - step] - _off_beat(step, cadence, step == frame), frame - step)
            for step in range(1, min(math.ceil(1.3 * cadence), frame) + 1)
        )
        totals.append(total + gains[frame])
        earlier.append(source)
    frame = max(range(max(len(totals) - math.ceil(cadences[-1]), 0), len(totals)), key=totals.__getitem__)
    chosen: Flags = np.arange(len(totals)) == 0
    while frame:
        chosen[frame], frame = True, earlier[frame]
    return chosen


def _off_beat(step: int, cadence: float, first: bool) -> float:
    """A clip may start part way through its first picture."""
    return 0.0 if first and step < cadence else _REGULARITY * math.log(step / cadence) ** 2
