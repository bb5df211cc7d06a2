"""Sound's timestamps on the pictures' clock."""

import numpy as np

from v2t_models.arrays import Floats, Integers

_SAME_OFFSET = 1e-3
"""Seconds."""
_OUTSIDE_COST = 4
"""Of a second outside an epoch, against a second from the pictures that lie beside the sound in the file."""


def sound_times(sound: Floats, beside: Integers, stamps: Floats, times: Floats) -> Floats:
    """(packets,): the time of each of the stamps in `sound`, or NaN where it is missing or only a repeat.

    `beside` is the frame that each lies next to in the file, and the frames have `stamps` and `times`. An
    epoch is a run of frames in which the two keep step. Sound is stored a little early or late, so it may
    belong to the epoch before or after that of the frame beside it.
    """
    sound = np.where(np.diff(sound, prepend=np.nan) == 0, np.nan, sound)
    trusted = _trusted(stamps, times)
    if not len(trusted):
        return sound - sound[np.argmax(~np.isnan(sound))] if len(sound) else sound
    offsets = (times - stamps)[trusted]
    firsts = np.flatnonzero(np.abs(np.diff(offsets, prepend=np.inf)) > _SAME_OFFSET)
    edges = np.concatenate([times[:1], times[trusted[firsts[1:]]], times[-1:]])
    here = np.searchsorted(trusted[firsts], beside, "right") - 1
    epochs = np.clip(here + np.array([[0], [-1], [1]]), 0, len(firsts) - 1)
    placed = sound + offsets[firsts][epochs]
    outside = np.abs(placed - np.clip(placed, edges[epochs], edges[epochs + 1]))
    best = np.argmin(_OUTSIDE_COST * outside + np.abs(placed - times[beside]), axis=0)
    chosen: Floats = placed[best, np.arange(len(sound))]
    return chosen


def _trusted(stamps: Floats, times: Floats) -> Integers:
    """The frames whose stamps keep step with a neighbour's, or else the first that has one."""
    stamped = np.flatnonzero(~np.isnan(stamps) & (np.diff(stamps, prepend=np.nan) != 0))
    steady = np.abs(np.diff((times - stamps)[stamped])) <= _SAME_OFFSET
    return stamped[np.append(steady, False) | np.append(False, steady)] if steady.any() else stamped[:1]
