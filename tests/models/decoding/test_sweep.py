"""Against every way of sharing the frames among the states."""

from itertools import combinations, pairwise

import numpy as np
import pytest

from v2t_models.decoding.loop import loop_of
from v2t_models.decoding.sweep import bank_of
from v2t_models.scored_clip import STEP

FRAMES = 9
SPELLINGS, COSTS = [np.array([1]), np.array([0, 1]), np.array([3, 4, 5])], [-0.6, -0.3, -0.2]


@pytest.fixture(params=range(4))
def problem(request):
    """The bank, the shortfalls, and each chain's best score between each two boundaries."""
    rng = np.random.default_rng(request.param)
    shortfalls, stay = rng.integers(0, 60, (FRAMES, 7), np.uint8), rng.uniform(0.2, 0.9, 7)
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
    assert totals.max(axis=0)[ends.start, np.arange(FRAMES + 1)] == pytest.approx(ends.score)


def looped(between):
    """The best score of any sequence of the chains between each two boundaries."""
    best = between.max(axis=0)
    np.fill_diagonal(best, 0)
    for middle in range(FRAMES + 1):
        best = np.maximum(best, best[:, middle, None] + best[middle])
    return best


@pytest.mark.parametrize("absent", [[], [1], [2]])
def test_the_loop_forwards_and_backwards(problem, absent):
    bank, shortfalls, between = problem
    loop, best = loop_of(bank).without(absent), looped(np.delete(between, absent, axis=0))
    assert loop.before(shortfalls) == pytest.approx(best[0], abs=1e-4)
    assert loop.onward(shortfalls) == pytest.approx(best[:, -1], abs=1e-4)


def test_the_route_is_the_best_sequence_of_chains(problem):
    bank, shortfalls, between = problem
    chains, edges, scores = loop_of(bank).route(shortfalls)
    assert scores == pytest.approx(between[chains, edges[:-1], edges[1:]], abs=1e-4)
    assert scores.sum() == pytest.approx(looped(between)[0, -1], abs=1e-4)


def test_hours_of_the_worst_scores_do_not_overflow(problem):
    loop, shortfalls = loop_of(problem[0]), np.full((1_000_000, 7), 255, np.uint8)
    totals = loop.before(shortfalls)[-1], loop.onward(shortfalls)[0], loop.route(shortfalls).scores.sum()
    assert totals == pytest.approx([totals[0]] * 3)
    assert -5.5 < totals[0] / len(shortfalls) < -255 * STEP
