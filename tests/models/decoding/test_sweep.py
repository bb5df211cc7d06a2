"""Against every way of sharing the frames among the states."""

from itertools import combinations, pairwise

import numpy as np
import pytest

from v2t_models.decoding.sweep import bank_of
from v2t_models.scored_clip import STEP

FRAMES = 9
SPELLINGS, COSTS = [np.array([0]), np.array([1, 2]), np.array([2, 3, 1])], [-0.3, -1.0, -0.2]


@pytest.fixture(params=range(4))
def problem(request):
    """The bank, the shortfalls, and each chain's best score between each two boundaries."""
    rng = np.random.default_rng(request.param)
    shortfalls, stay = rng.integers(0, 60, (FRAMES, 4), np.uint8), rng.uniform(0.2, 0.9, 4)
    between = np.full((3, FRAMES + 1, FRAMES + 1), -np.inf)
    for chain, states in enumerate(SPELLINGS):
        for edges in combinations(range(FRAMES + 1), len(states) + 1):
            score = COSTS[chain] + sum(
                0.5 * ((end - start - 1) * np.log(stay[state]) + np.log1p(-stay[state]))
                - STEP * shortfalls[start:end, state].sum()
                for state, (start, end) in zip(states, pairwise(edges), strict=True)
            )
            between[chain, edges[0], edges[-1]] = max(between[chain, edges[0], edges[-1]], score)
    return bank_of(SPELLINGS, COSTS, stay, 0.5), shortfalls, between


def test_one_chain_after_given_scores(problem):
    bank, shortfalls, between = problem
    before = np.sin(np.arange(FRAMES + 1))
    ends, totals = bank.once(shortfalls, before), before[:, None] + between
    assert ends.score == pytest.approx(totals.max(axis=(0, 1)))
    assert totals[ends.chain, ends.start, np.arange(FRAMES + 1)] == pytest.approx(ends.score)


def test_the_loop_forwards_and_backwards(problem):
    bank, shortfalls, between = problem
    best = between.max(axis=0)
    np.fill_diagonal(best, 0)
    for middle in range(FRAMES + 1):
        best = np.maximum(best, best[:, middle, None] + best[middle])
    assert bank.looped(shortfalls).score == pytest.approx(best[0])
    assert bank.onward(shortfalls) == pytest.approx(best[:, -1])
