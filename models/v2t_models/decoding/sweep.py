"""Viterbi over a bank of chains, with no beam: the best score with which any of them ends at each frame."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import NamedTuple

import numpy as np

from v2t_models.arrays import Flags, Floats, Integers
from v2t_models.kernel import kernel
from v2t_models.scored_clip import STEP


class Ends(NamedTuple):
    """Each is (frames + 1,), for the boundary before each frame and the one after the last."""

    score: Floats
    start: Integers
    """The boundary at which the best chain began."""
    chain: Integers


@dataclass(frozen=True)
class Bank:
    """Weights are scaled natural logarithms."""

    lengths: Integers
    """(chains,), in states."""
    costs: Floats
    """(chains,): the weight of entering each. Minus infinity takes it out."""
    states: Integers
    stay: Floats
    leave: Floats

    @cached_property
    def backwards(self) -> "Bank":
        return Bank(**{part.name: getattr(self, part.name)[::-1].copy() for part in fields(self)})

    def once(self, shortfalls: Integers, before: Floats) -> Ends:
        """One chain, entered with the score that `before` has at its first boundary."""
        return self._swept(shortfalls, before, False)

    def looped(self, shortfalls: Integers) -> Ends:
        """Any sequence of chains from the first frame on."""
        return self._swept(shortfalls, np.zeros(1), True)

    def onward(self, shortfalls: Integers) -> Floats:
        """(frames + 1,): the best score of any sequence of chains from each boundary to the last."""
        return self.backwards.looped(shortfalls[::-1]).score[::-1]

    def _swept(self, shortfalls: Integers, before: Floats, looped: bool) -> Ends:
        lasts = np.cumsum(self.lengths) - 1
        firsts = np.zeros(len(self.states), bool)
        firsts[lasts + 1 - self.lengths] = True
        arriving = np.roll(self.leave, 1)
        arriving[firsts] = self.costs
        weights = self.stay, arriving, self.leave
        return Ends(
            *_sweep(self.states.astype(np.uint32), firsts, lasts, *weights, shortfalls, before, looped)
        )


def bank_of(spellings: Sequence[Integers], costs: Sequence[float], stay: Floats, scale: float) -> Bank:
    """`stay` is each state's probability of staying for another frame."""
    states = np.concatenate(spellings)
    staying = stay[states].astype(np.float64)
    lengths = np.array(list(map(len, spellings)))
    return Bank(lengths, np.array(costs, float), states, scale * np.log(staying), scale * np.log1p(-staying))


@kernel
def _sweep(
    states: Integers,
    firsts: Flags,
    lasts: Integers,
    stay: Floats,
    arriving: Floats,
    leave: Floats,
    shortfalls: Integers,
    before: Floats,
    looped: bool,
) -> tuple[Floats, Integers, Integers]:
    """Token i is held at place i + 1, so that the loop over states has no branch and vectorises."""
    frames, count = len(shortfalls), len(states)
    ends, starts, chains = (
        np.full(frames + 1, -np.inf),
        np.zeros(frames + 1, np.int64),
        np.zeros(frames + 1, np.int64),
    )
    old, new = np.full(count + 1, -np.inf), np.full(count + 1, -np.inf)
    old_starts, new_starts, emitted = (
        np.zeros(count + 1, np.int64),
        np.zeros(count + 1, np.int64),
        np.empty(count, np.uint8),
    )
    if looped:
        ends[0] = before[0]
    for frame in range(frames):
        entering, row = ends[frame] if looped else before[frame], shortfalls[frame]
        for place in range(count):
            emitted[place] = row[states[place]]
        for place in range(count):
            previous, previous_start, own_start = old[place], old_starts[place], old_starts[place + 1]
            moving = (entering if firsts[place] else previous) + arriving[place]
            staying = old[place + 1] + stay[place]
            new[place + 1] = (moving if moving > staying else staying) - STEP * emitted[place]
            new_starts[place + 1] = (
                (frame if firsts[place] else previous_start) if moving > staying else own_start
            )
        for chain, last in enumerate(lasts):
            if new[last + 1] + leave[last] > ends[frame + 1]:
                ends[frame + 1] = new[last + 1] + leave[last]
                starts[frame + 1], chains[frame + 1] = new_starts[last + 1], chain
        old, new, old_starts, new_starts = new, old, new_starts, old_starts
    return ends, starts, chains
