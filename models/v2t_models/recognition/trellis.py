"""Forward-backward and Viterbi, for an HMM whose transitions are a sparse list."""

from dataclasses import dataclass

import numpy as np

from v2t_models.arrays import Floats, Integers
from v2t_models.kernel import kernel

_NEGLIGIBLE = 1e-6
"""Occupancy below this is not carried forward."""


@dataclass(frozen=True)
class Topology:
    """All weights are natural logarithms."""

    columns: Integers
    """(nodes,): the column of the scores that each node emits by. Nodes that share one are tied."""
    first_arc: Integers
    """(nodes + 1,): node i's transitions are those from first_arc[i] up to first_arc[i + 1]."""
    targets: Integers
    """No two of a node's are the same."""
    weights: Floats
    entry: Floats
    exit: Floats


@dataclass(frozen=True)
class Occupancy:
    nodes: Floats
    """(frames, nodes): the probability of being at each node."""
    arcs: Floats
    """(transitions,): the expected number of times that each is taken."""
    log_likelihood: float


def forward_backward(topology: Topology, scores: Floats) -> Occupancy:
    """`scores` is (frames, columns), log likelihoods. If no path fits the frames, nothing is occupied."""
    parts = topology.columns, topology.first_arc, topology.targets, topology.weights
    onward = _backward(*parts, topology.exit, scores, False)
    starts = topology.entry + onward[0]
    total = float(np.logaddexp.reduce(starts))
    first = np.exp(starts - total) if np.isfinite(total) else np.zeros_like(starts)
    return Occupancy(*_forward(*parts, first, scores, onward), total)


def viterbi(topology: Topology, scores: Floats) -> tuple[Integers, float]:
    """The best path's (frames,) nodes and its log likelihood, which is -inf if no path fits the frames."""
    arcs = topology.first_arc, topology.targets, topology.weights
    onward = _backward(topology.columns, *arcs, topology.exit, scores, True)
    starts = topology.entry + onward[0]
    return _trace(*arcs, int(starts.argmax()), onward), float(starts.max())


@kernel
def combined(first: float, second: float, best_only: bool) -> float:
    """Two log probabilities' sum or, with `best_only`, the larger."""
    high, low = max(first, second), min(first, second)
    if best_only or low <= high - 20:
        return high
    return float(high + np.log1p(np.exp(low - high)))


@kernel
def _backward(
    columns: Integers,
    first_arc: Integers,
    targets: Integers,
    weights: Floats,
    exit: Floats,
    scores: Floats,
    best_only: bool,
) -> Floats:
    """(frames, nodes): the log likelihood of this frame and all later ones, from each node.

    Nearly every arc loops or goes to the next node. Those are taken as whole rows, which vectorise.
    """
    nodes = len(columns)
    near, far = np.full((2, nodes), -np.inf), []
    for node in range(nodes):
        for arc in range(first_arc[node], first_arc[node + 1]):
            if 0 <= targets[arc] - node <= 1:
                near[targets[arc] - node, node] = weights[arc]
            else:
                far.append((np.uint64(node), np.uint64(targets[arc]), weights[arc]))
    onward, totals = np.full((len(scores), nodes + 1), -np.inf), exit.astype(np.float64)
    for frame in range(len(scores) - 1, -1, -1):
        for node in range(np.uint64(nodes)):
            onward[frame, node] = totals[node] + scores[frame, np.uint64(columns[node])]
        for node in range(np.uint64(nodes)):
            staying, moving = onward[frame, node], onward[frame, node + np.uint64(1)]
            totals[node] = combined(near[0, node] + staying, near[1, node] + moving, best_only)
        for source, target, weight in far:
            totals[source] = combined(totals[source], weight + onward[frame, target], best_only)
    return onward[:, :nodes]


@kernel
def _forward(
    columns: Integers,
    first_arc: Integers,
    targets: Integers,
    weights: Floats,
    first: Floats,
    scores: Floats,
    onward: Floats,
) -> tuple[Floats, Floats]:
    """Carries posteriors, not likelihoods, so it cannot underflow and visits only the nodes that matter."""
    occupancy, taken = np.zeros(onward.shape, np.float32), np.zeros(len(targets))
    occupancy[0] = first
    for frame in range(len(scores) - 1):
        for node in range(len(columns)):
            if occupancy[frame, node] > _NEGLIGIBLE:
                later = onward[frame, node] - scores[frame, columns[node]]
                for arc in range(first_arc[node], first_arc[node + 1]):
                    share = occupancy[frame, node] * np.exp(
                        weights[arc] + onward[frame + 1, targets[arc]] - later
                    )
                    occupancy[frame + 1, targets[arc]] += share
                    taken[arc] += share
    return occupancy, taken


@kernel
def _trace(first_arc: Integers, targets: Integers, weights: Floats, start: int, onward: Floats) -> Integers:
    path = np.full(len(onward), start)
    for frame in range(1, len(onward)):
        best = -np.inf
        for arc in range(first_arc[path[frame - 1]], first_arc[path[frame - 1] + 1]):
            if weights[arc] + onward[frame, targets[arc]] > best:
                best, path[frame] = weights[arc] + onward[frame, targets[arc]], targets[arc]
    return path
