"""Viterbi over a bank of chains, with no beam: the best score with which any of them ends at each frame."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from v2t_models.arrays import Floats, Integers
from v2t_models.kernel import kernel
from v2t_models.scored_clip import STEP


class Ends(NamedTuple):
    """Each is (frames + 1,), for the boundary before each frame and the one after the last."""

    score: Floats
    start: Integers
    """The boundary at which the best chain began."""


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
    def lasts(self) -> Integers:
        """(chains,): the place of each one's last state."""
        return np.cumsum(self.lengths) - 1

    @cached_property
    def firsts(self) -> Integers:
        return self.lasts + 1 - self.lengths

    def once(self, shortfalls: Integers, before: Floats) -> Ends:
        """One chain, entered with the score that `before` has at its first boundary."""
        ends = Ends(np.full(len(before), -np.inf), np.zeros(len(before), np.int64))
        for cost, span in zip(self.costs, map(slice, self.firsts, self.lasts + 1), strict=True):
            _sweep(self.states[span], self.stay[span], self.leave[span], shortfalls, before + cost, ends)
        return ends


def bank_of(spellings: Sequence[Integers], costs: Sequence[float], stay: Floats, scale: float) -> Bank:
    """`stay` is each state's probability of staying for another frame."""
    states = np.concatenate(spellings)
    staying = stay[states].astype(np.float64)
    lengths = np.array(list(map(len, spellings)))
    return Bank(lengths, np.array(costs, float), states, scale * np.log(staying), scale * np.log1p(-staying))


@kernel
def _sweep(
    states: Integers, stay: Floats, leave: Floats, shortfalls: Integers, before: Floats, ends: Ends
) -> None:
    """Raise `ends` wherever this chain beats them."""
    tokens, starts = np.full(len(states), -np.inf), np.zeros(len(states), np.int64)
    for frame in range(len(shortfalls)):
        moving, entered = before[frame], frame
        for place in range(len(states)):
            token, start = tokens[place], starts[place]
            staying = token + stay[place]
            tokens[place] = max(staying, moving) - STEP * shortfalls[frame, np.uint64(states[place])]
            starts[place] = entered if moving > staying else start
            moving, entered = token + leave[place], start
        if tokens[-1] + leave[-1] > ends.score[frame + 1]:
            ends.score[frame + 1], ends.start[frame + 1] = tokens[-1] + leave[-1], starts[-1]
