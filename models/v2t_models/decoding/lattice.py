"""A lattice of competing hypotheses, and what can be computed from one."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from v2t_models.arrays import Floats, Integers
from v2t_models.kernel import kernel
from v2t_models.recognition.trellis import combined

NULL = -1
"""The label of an arc that takes no time."""


@dataclass(frozen=True)
class Lattice:
    """Paths run from node 0 to the last node. Nodes are in order of time, and arcs in order of target."""

    frames: Integers
    """(nodes,): how many frames lie before each node."""
    sources: Integers
    targets: Integers
    labels: Integers
    visual: Floats
    """(arcs,): log likelihood of the frames, transitions included."""
    language: Floats
    """(arcs,): log probability under the grammar or language model."""
    visual_scale: float
    """The weight of the visual scores against the language scores."""

    @property
    def weights(self) -> Floats:
        return self.visual_scale * self.visual + self.language


def lattice_of(
    keys: Integers,
    keys_per_frame: int,
    labels: Integers,
    visual: Floats,
    language: Floats,
    visual_scale: float,
) -> Lattice:
    """`keys` is (arcs, 2): each source and target as any number that rises along paths.

    A key divided by `keys_per_frame` is its frame.
    """
    nodes, ends = np.unique(keys, return_inverse=True)
    order = np.argsort(ends[:, 1], kind="stable")
    arcs = ends[order, 0], ends[order, 1], labels[order], visual[order], language[order]
    return Lattice(nodes // keys_per_frame, *arcs, visual_scale)


def posteriors(lattice: Lattice) -> Floats:
    """(arcs,): the share of the lattice's probability that passes through each arc.

    It says how much better a hypothesis is than its rivals in the lattice, not whether any of them is right.
    """
    before, after = _passes(lattice.sources, lattice.targets, lattice.weights, len(lattice.frames), False)
    shares: Floats = np.exp(before[lattice.sources] + lattice.weights + after[lattice.targets] - before[-1])
    return shares.clip(0, 1)


def best_path(lattice: Lattice) -> Integers:
    """The arcs of the best path, in order."""
    before, _ = _passes(lattice.sources, lattice.targets, lattice.weights, len(lattice.frames), True)
    arriving = before[lattice.sources] + lattice.weights
    first_arc = np.searchsorted(lattice.targets, np.arange(len(lattice.frames) + 1))
    path, node = [], len(lattice.frames) - 1
    while node:
        path.append(first_arc[node] + arriving[first_arc[node] : first_arc[node + 1]].argmax())
        node = lattice.sources[path[-1]]
    return np.array(path[::-1])


def without_nulls(lattice: Lattice) -> Lattice:
    """The same paths and probabilities, with each null arc's score moved to the arcs that follow it."""
    last = len(lattice.frames) - 1
    ancestors: dict[int, dict[int, float]] = defaultdict(dict, {0: {0: 0.0}})
    rows: list[tuple[int, int, int, float]] = []
    arcs = zip(lattice.sources.tolist(), lattice.targets.tolist(), lattice.language.tolist(), strict=True)
    for arc, (source, target, language) in enumerate(arcs):
        if lattice.labels[arc] != NULL:
            rows += [(origin, target, arc, weight + language) for origin, weight in ancestors[source].items()]
            ancestors[target][target] = 0.0
            continue
        for origin, weight in ancestors[source].items():
            ancestors[target][origin] = np.logaddexp(
                ancestors[target].get(origin, -np.inf), weight + language
            )
    # No arc follows the nulls at the very end, so their scores go to the arcs before them.
    closing = ancestors[last]
    rows = [
        (source, last if target in closing else target, arc, language + closing.get(target, 0))
        for source, target, arc, language in rows
    ]
    sources, targets, kept, scores = map(np.array, zip(*rows, strict=True))
    ends = np.column_stack([sources, targets])
    keys = lattice.frames[ends] * len(lattice.frames) + ends
    return lattice_of(
        keys, len(lattice.frames), lattice.labels[kept], lattice.visual[kept], scores, lattice.visual_scale
    )


@kernel
def _passes(
    sources: Integers, targets: Integers, weights: Floats, nodes: int, best_only: bool
) -> tuple[Floats, Floats]:
    before, after = np.full(nodes, -np.inf), np.full(nodes, -np.inf)
    before[0] = after[-1] = 0
    for arc in range(len(weights)):
        before[targets[arc]] = combined(before[targets[arc]], before[sources[arc]] + weights[arc], best_only)
    for arc in range(len(weights) - 1, -1, -1):
        after[sources[arc]] = combined(after[sources[arc]], after[targets[arc]] + weights[arc], best_only)
    return before, after
