"""Token passing with a beam (Young et al. 1989), recording every word end as an arc of a lattice.

For each frame at which a chain ends, only its best start is kept: the word-pair approximation.
"""

from dataclasses import dataclass

import numpy as np

from v2t_models.arrays import Flags, Floats, Integers
from v2t_models.decoding.lattice import NULL, Lattice, lattice_of, pruned, without_nulls
from v2t_models.decoding.network import Chains, Links, Network
from v2t_models.kernel import kernel


@dataclass(frozen=True)
class SearchOptions:
    """Beams are in natural logarithms, after the visual scores are scaled."""

    visual_scale: float = 0.06
    beam: float = 25.0
    lattice_beam: float = 7.0


def decode(network: Network, scores: Floats, options: SearchOptions) -> Lattice:
    """`scores` is (frames, states), log likelihoods, at least three frames. Labels number the chains."""
    pauses = np.array([spoken is None for spoken in network.spoken])
    parts = network.nodes, network.nulls, network.links, network.chains, pauses
    arcs, weights = _search(*parts, scores, options.visual_scale, options.beam)
    lattice = lattice_of(
        arcs[:, :2], network.nodes, arcs[:, 2], weights[:, 0], weights[:, 1], options.visual_scale
    )
    return without_nulls(pruned(lattice, options.lattice_beam))


@kernel
def _search(
    nodes: int,
    nulls: Links,
    links: Links,
    chains: Chains,
    pauses: Flags,
    scores: Floats,
    scale: float,
    beam: float,
) -> tuple[Integers, Floats]:
    """(arcs, 3) source key, target key and label; (arcs, 2) visual and language scores.

    A key is frame x nodes + node. Pauses are never pruned, so some path always reaches the end.
    """
    arcs, weights, count = np.empty((0, 3), np.int64), np.empty((0, 2)), 0
    tokens = np.full((len(chains.states), 3), -np.inf)  # Score, frame of entry, score at entry.
    alive = np.zeros(len(pauses), np.bool_)
    at_node, floor = np.full(nodes, -np.inf), -beam
    at_node[0] = 0
    for frame in range(len(scores) + 1):
        if count + len(pauses) + len(nulls.sources) > len(arcs):
            spare = count + len(pauses) + len(nulls.sources)
            arcs = np.concatenate((arcs, np.empty((spare, 3), np.int64)))
            weights = np.concatenate((weights, np.empty((spare, 2))))
        limit = floor if frame < len(scores) else -np.inf
        for chain in range(len(pauses)):
            last, target = chains.first_state[chain + 1] - 1, links.targets[chain]
            score = tokens[last, 0] + scale * chains.leave[last]
            if alive[chain] and score > limit:
                arcs[count] = (
                    int(tokens[last, 1]) * nodes + links.sources[chain],
                    frame * nodes + target,
                    chain,
                )
                weights[count] = (score - tokens[last, 2]) / scale, links.log_probabilities[chain]
                at_node[target], count = max(at_node[target], score), count + 1
        for null in range(len(nulls.sources)):
            source, target = nulls.sources[null], nulls.targets[null]
            score = at_node[source] + nulls.log_probabilities[null]
            if score > limit:
                arcs[count] = frame * nodes + source, frame * nodes + target, NULL
                weights[count] = 0.0, nulls.log_probabilities[null]
                at_node[target], count = max(at_node[target], score), count + 1
        if frame < len(scores):
            floor = (
                _advance(links, chains, pauses, tokens, alive, at_node, scores[frame], frame, scale, floor)
                - beam
            )
            at_node[:] = -np.inf
    return arcs[:count], weights[:count]


@kernel
def _advance(
    links: Links,
    chains: Chains,
    pauses: Flags,
    tokens: Floats,
    alive: Flags,
    at_node: Floats,
    scores: Floats,
    frame: int,
    scale: float,
    floor: float,
) -> float:
    """Move every chain's tokens on by one frame, and give the best score."""
    best = -np.inf
    for chain in range(len(pauses)):
        entering = at_node[links.sources[chain]] + links.log_probabilities[chain]
        limit = -np.inf if pauses[chain] else floor
        if not alive[chain] and entering <= limit:
            continue
        first, alive[chain] = chains.first_state[chain], False
        for place in range(chains.first_state[chain + 1] - 1, first - 1, -1):
            score = tokens[place, 0] + scale * chains.stay[place]
            moving = entering if place == first else tokens[place - 1, 0] + scale * chains.leave[place - 1]
            if moving > score:
                score = moving
                tokens[place, 1] = frame if place == first else tokens[place - 1, 1]
                tokens[place, 2] = entering if place == first else tokens[place - 1, 2]
            tokens[place, 0] = score + scale * scores[chains.states[place]] if score > limit else -np.inf
            alive[chain] |= score > limit
            best = max(best, tokens[place, 0])
    return best
