import numpy as np
import pytest
from hmmlearn.hmm import GMMHMM

from v2t_models.recognition import mixtures
from v2t_models.recognition.trellis import Topology, forward_backward, viterbi


@pytest.fixture(params=range(4))
def planted(request):
    """A random HMM as hmmlearn holds it and as we do, and frames drawn from it."""
    rng = np.random.default_rng(request.param)
    oracle = GMMHMM(
        5, n_mix=2, covariance_type="diag", init_params="", params="tmw", n_iter=1, random_state=0
    )
    transitions = rng.random((5, 5)) * (rng.random((5, 5)) < 0.5) + np.eye(5) + np.roll(np.eye(5), 1, axis=1)
    oracle.transmat_ = transitions / transitions.sum(axis=1, keepdims=True)
    oracle.startprob_, oracle.weights_ = rng.dirichlet(np.ones(5)), rng.dirichlet([5, 5], 5)
    oracle.means_, oracle.covars_ = rng.normal(0, 1, (5, 2, 3)), rng.uniform(0.5, 2, (5, 2, 3))
    sources, targets = np.nonzero(transitions)
    weights, entry = np.log(oracle.transmat_[sources, targets]), np.log(oracle.startprob_)
    topology = Topology(
        np.arange(5), np.searchsorted(sources, np.arange(6)), targets, weights, entry, np.zeros(5)
    )
    return (
        oracle,
        topology,
        mixtures.Mixtures(oracle.weights_, oracle.means_, oracle.covars_),
        oracle.sample(200)[0],
    )


def test_forward_backward_agrees_with_hmmlearn(planted):
    oracle, topology, gaussians, frames = planted
    occupancy = forward_backward(topology, gaussians.scores(frames))
    log_likelihood, posteriors = oracle.score_samples(frames)
    assert occupancy.log_likelihood == pytest.approx(log_likelihood, abs=1e-3)
    np.testing.assert_allclose(occupancy.nodes, posteriors, atol=1e-4)


def test_viterbi_agrees_with_hmmlearn(planted):
    oracle, topology, gaussians, frames = planted
    path, score = viterbi(topology, gaussians.scores(frames))
    expected_score, expected_path = oracle.decode(frames)
    assert score == pytest.approx(expected_score, abs=1e-3)
    np.testing.assert_array_equal(path, expected_path)


def test_reestimation_agrees_with_hmmlearn(planted):
    oracle, topology, gaussians, frames = planted
    occupancy = forward_backward(topology, gaussians.scores(frames))
    statistics = mixtures.empty_statistics(gaussians)
    mixtures.accumulate(statistics, gaussians, frames, occupancy.nodes, np.arange(5), np.arange(5))
    updated = mixtures.updated(gaussians, statistics)
    sources, taken = np.repeat(np.arange(5), np.diff(topology.first_arc)), np.zeros((5, 5))
    taken[sources, topology.targets] = occupancy.arcs
    oracle.fit(frames)
    np.testing.assert_allclose(updated.means, oracle.means_, atol=5e-3)
    np.testing.assert_allclose(updated.weights, oracle.weights_, atol=1e-3)
    np.testing.assert_allclose(taken / taken.sum(axis=1, keepdims=True), oracle.transmat_, atol=1e-3)


def test_too_few_frames_occupy_nothing():
    never = -np.inf
    chain = Topology(
        np.arange(3),
        np.array([0, 1, 2, 2]),
        np.array([1, 2]),
        np.zeros(2),
        np.array([0, never, never]),
        np.array([never, never, 0]),
    )
    occupancy = forward_backward(chain, np.zeros((2, 3), np.float32))
    assert occupancy.log_likelihood == never
    assert not occupancy.nodes.any()
