"""Viterbi over a free loop of chains, with no beam: the best score of any sequence of them up to each frame.

A search does this twice for every keyword, so it is laid out for the processor's vectors. Each state has its
token in its own column of the scores, and weights are whole numbers, whose maximum can be taken in any order.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from v2t_models.arrays import Floats, Integers
from v2t_models.decoding.sweep import Bank
from v2t_models.kernel import kernel
from v2t_models.scored_clip import STEP

_FINER = 12
"""Bits by which a weight is finer than a shortfall."""
_UNIT = STEP / 2**_FINER
_NEVER = -(2**28)
_AGE_BITS, _TAG_BITS = 22, 33
"""To be traced, a token has its chain and its frames in that chain as a tag, below its score."""
_LINE = 16
"""Weights in a line of the processor's cache. Rows that start on one are swept twice as fast."""


class Route(NamedTuple):
    """The best sequence of chains."""

    chains: Integers
    edges: Integers
    """(chains + 1,), boundaries."""
    scores: Floats
    """Of each chain, with the cost of entering it."""


@dataclass(frozen=True, eq=False)
class Loop:
    weights: Integers
    """(4, columns + 1), in `_UNIT`s: to enter, stay, arrive from the state before, and exit.

    The last column is the pause's.
    """
    pause: int
    """The state that it is tied to."""
    firsts: Integers
    """(chains,), columns."""
    lasts: Integers

    @property
    def costs(self) -> Floats:
        """(chains,): of entering each."""
        costs: Floats = _UNIT * self.weights[0, self.firsts]
        return costs

    def without(self, chains: list[int]) -> "Loop":
        weights = self.weights.copy()
        weights[0, self.firsts[chains]] = _NEVER
        return replace(self, weights=weights)

    def before(self, shortfalls: Integers) -> Floats:
        """(frames + 1,): the best score of any sequence of chains from the first boundary to each."""
        return _totals(self._swept(self.weights, shortfalls))

    def onward(self, shortfalls: Integers) -> Floats:
        """(frames + 1,): the same from each boundary to the last."""
        entry, stay, arriving, exit = self.weights
        weights = np.array([exit, stay, np.append(arriving[1:], arriving[0]), entry])
        return _totals(self._swept(weights, shortfalls, backwards=True))[::-1]

    def route(self, shortfalls: Integers) -> Route:
        weights = self.weights.astype(np.int64) << _TAG_BITS
        weights[:-1] += 1  # Every way into a state makes the token a frame older.
        weights[-1, self.lasts] += np.arange(len(self.lasts)) << _AGE_BITS
        gains = self._swept(weights, shortfalls, tag_bits=_TAG_BITS)
        chains, ages = np.divmod(gains & (2**_TAG_BITS - 1), 2**_AGE_BITS)
        ends = [len(shortfalls)]
        while ends[-1]:
            ends.append(ends[-1] - ages[ends[-1] - 1])
        edges = np.array(ends[::-1])
        return Route(chains[edges[1:] - 1], edges, np.diff(_totals(gains >> _TAG_BITS)[edges]))

    def _swept(
        self, weights: Integers, shortfalls: Integers, backwards: bool = False, tag_bits: int = 0
    ) -> Integers:
        """Lays the weights and two rows of tokens on lines of the cache, which NumPy does not."""
        count = weights.shape[1] - 1
        width = (count // _LINE + 2) * _LINE
        memory = np.full(6 * width + _LINE, _NEVER << tag_bits, weights.dtype)
        rows = memory[-memory.ctypes.data // memory.itemsize % _LINE :][: 6 * width].reshape(6, width)
        rows[:4, : count + 1] = weights
        return _gains(rows[:4], rows[4:], count, self.pause, shortfalls, backwards, tag_bits)


def loop_of(bank: Bank) -> Loop:
    """The first chain is a pause of one state. Each of the others is its own run of neighbouring states."""
    columns = np.append(bank.states.max() + 1, bank.states[1:])
    firsts, lasts = columns[bank.firsts], columns[bank.lasts]
    entry, stay, arriving, exit = weights = np.full((4, columns[0] + 1), -np.inf)
    stay[columns], arriving[columns[1:]] = bank.stay, bank.leave[:-1]
    entry[firsts], arriving[firsts], exit[lasts] = bank.costs, -np.inf, bank.leave[bank.lasts]
    whole = np.maximum(np.rint(weights / _UNIT), _NEVER).astype(np.int32)
    return Loop(whole, int(bank.states[0]), firsts, lasts)


def _totals(gains: Integers) -> Floats:
    totals: Floats = _UNIT * np.append(0, np.cumsum(gains))
    return totals


@kernel
def _gains(
    weights: Integers,
    tokens: Integers,
    count: int,
    pause: int,
    shortfalls: Integers,
    backwards: bool,
    tag_bits: int,
) -> Integers:
    """(frames,): by how much each frame raises the best score at a boundary.

    Tokens are held relative to that score, so that they stay small however long the clip is. State i's is at
    place i + `_LINE`. The inner loop vectorises only with unsigned indices, and sums that are cast back.
    """
    entry, stay, arriving, exit = weights[0], weights[1], weights[2], weights[3]
    whole, gains = weights.dtype.type, np.empty(len(shortfalls), weights.dtype)
    resting, gain, step = tokens[0, 0], whole(0), whole(1 << _FINER + tag_bits)
    own, neighbour = np.uint64(_LINE), np.uint64(_LINE + 1 if backwards else _LINE - 1)
    for frame in range(len(shortfalls)):
        row, old, new = len(shortfalls) - 1 - frame if backwards else frame, frame & 1, ~frame & 1
        resting = whole(max(resting + stay[count] - gain, entry[count]) - step * shortfalls[row, pause])
        best = whole(resting + exit[count])
        for state in range(np.uint64(count)):
            staying = whole(tokens[old, state + own] + stay[state])
            moving = whole(tokens[old, state + neighbour] + arriving[state])
            token = max(whole(max(staying, moving) - gain), entry[state])
            tokens[new, state + own] = token = whole(token - step * shortfalls[row, state])
            best = max(best, whole(token + exit[state]))
        gains[frame], gain = best, whole(best >> tag_bits << tag_bits)
    return gains
