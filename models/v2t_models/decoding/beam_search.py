"""Token passing with a beam (Young et al. 1989). Word ends are recorded, and the good ones form a lattice.

For each frame at which a chain ends, only its best start is kept: the word-pair approximation.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from v2t_models.arrays import Flags, Floats, Integers
from v2t_models.decoding.lattice import NULL, Lattice, lattice_of, without_nulls
from v2t_models.decoding.network import Chains, Links, Network
from v2t_models.kernel import kernel

_MOST_ARCS = 3000
"""In one lattice. Past this its beam narrows, or an hour would not fit in a reply."""
_NARROWEST_LATTICE_BEAM = 4


@dataclass(frozen=True)
class SearchOptions:
    """Beams are in natural logarithms, after the visual scores are scaled."""

    visual_scale: float
    beam: float = 15.0
    word_end_beam: float = 10.0
    lattice_beam: float = 7.0


class _Tokens(NamedTuple):
    """One for each state of each chain."""

    score: Floats
    entered: Integers
    """The frame at which the token entered its chain."""
    score_before: Floats
    reach: Integers
    """For each chain, how many of its states there are up to the last that has a token."""


class _WordEnds(NamedTuple):
    """In order of `end`."""

    start: Integers
    end: Integers
    chain: Integers
    score: Floats
    """Of the best path from the first frame to here."""
    visual: Floats


def decode(network: Network, scores: Floats, options: SearchOptions) -> Lattice:
    """`scores` is (frames, states), log likelihoods, at least three frames. Labels number the chains."""
    arcs, scale = (network.nodes, network.nulls, network.links), options.visual_scale
    rows = _search(*arcs, network.chains, network.pauses, scores, scale, options.beam, options.word_end_beam)
    ends = _WordEnds(*np.ascontiguousarray(rows[:, :3].T, np.int64), *np.ascontiguousarray(rows[:, 3:].T))
    beam = options.lattice_beam
    while True:
        kept = _survivors(*arcs, ends, len(scores), scale, beam)
        keys, labels = kept[:, :2].astype(np.int64), kept[:, 2].astype(np.int64)
        lattice = without_nulls(lattice_of(keys, network.nodes, labels, kept[:, 3], kept[:, 4], scale))
        if len(lattice.labels) <= _MOST_ARCS or beam <= _NARROWEST_LATTICE_BEAM:
            return lattice
        beam -= 1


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
    word_end_beam: float,
) -> Floats:
    """Rows of `_WordEnds`. Pauses are never pruned, so some path always reaches the last node."""
    count = len(chains.states)
    tokens = _Tokens(
        np.full(count, -np.inf), np.zeros(count, np.int32), np.zeros(count), np.zeros(len(pauses), np.uint32)
    )
    first_null = np.searchsorted(nulls.sources, np.arange(nodes + 1))
    ends, at_node, best = [], np.full(nodes, -np.inf), 0.0
    at_node[0] = 0
    for frame in range(len(scores)):
        _follow_nulls(nulls, first_null, at_node)
        awake = _awake(links, pauses, tokens, at_node, best - beam)
        best = _advance(
            awake, links, chains, pauses, tokens, at_node, scores[frame], frame, scale, best - beam
        )
        at_node[:] = -np.inf
        floor = best - word_end_beam if frame + 1 < len(scores) else -np.inf
        for chain in awake:
            last = np.uint64(chains.first_state[chain + 1] - 1)
            score = tokens.score[last] + scale * chains.leave[last]
            if score > floor:
                visual = (score - tokens.score_before[last]) / scale
                ends.append((float(tokens.entered[last]), frame + 1.0, float(chain), score, visual))
                at_node[links.targets[chain]] = max(at_node[links.targets[chain]], score)
    return np.array(ends)


@kernel
def _follow_nulls(nulls: Links, first_null: Integers, at_node: Floats) -> None:
    for node in range(np.uint64(len(at_node))):
        if at_node[node] > -np.inf:
            for null in range(np.uint64(first_null[node]), np.uint64(first_null[node + np.uint64(1)])):
                target = nulls.targets[null]
                at_node[target] = max(at_node[target], at_node[node] + nulls.log_probabilities[null])


@kernel
def _awake(links: Links, pauses: Flags, tokens: _Tokens, at_node: Floats, floor: float) -> Integers:
    """The chains that have a token or are about to get one, gathered with no branch to mispredict."""
    awake, count = np.empty(len(pauses), np.uint32), np.uint64(0)
    for chain in range(np.uint64(len(pauses))):
        entering = at_node[links.sources[chain]] + links.log_probabilities[chain]
        awake[count] = chain
        count += np.uint64(
            (tokens.reach[chain] > 0) | (entering > floor) | pauses[chain] & (entering > -np.inf)
        )
    return awake[:count]


@kernel
def _advance(
    awake: Integers,
    links: Links,
    chains: Chains,
    pauses: Flags,
    tokens: _Tokens,
    at_node: Floats,
    scores: Floats,
    frame: int,
    scale: float,
    floor: float,
) -> float:
    """Move these chains' tokens on by one frame, and give the best score."""
    best = -np.inf
    for chain in awake:
        first, limit = np.uint64(chains.first_state[chain]), -np.inf if pauses[chain] else floor
        moving = before = at_node[links.sources[chain]] + links.log_probabilities[chain]
        entered, reach = np.int32(frame), 0
        for step in range(
            min(tokens.reach[chain] + 1, chains.first_state[chain + 1] - chains.first_state[chain])
        ):
            place = first + np.uint64(step)
            own, own_entered, own_before = (
                tokens.score[place],
                tokens.entered[place],
                tokens.score_before[place],
            )
            staying = own + scale * chains.stay[place]
            tokens.entered[place] = entered if moving > staying else own_entered
            tokens.score_before[place] = before if moving > staying else own_before
            score = max(moving, staying)
            reach = step + 1 if score > limit else reach
            tokens.score[place] = (score if score > limit else -np.inf) + scale * scores[chains.states[place]]
            best = max(best, tokens.score[place])
            moving, entered, before = own + scale * chains.leave[place], own_entered, own_before
        tokens.reach[chain] = reach
    return best


@kernel
def _survivors(
    nodes: int, nulls: Links, links: Links, ends: _WordEnds, frames: int, scale: float, beam: float
) -> Floats:
    """Go back from the end, keeping the arcs on any path within `beam` of the best.

    Rows are source key, target key, label, visual score and language score. A key is frame x nodes + node.
    Null arcs are many, so the search does not record them, and those that matter are found again here.
    """
    first_null, first_end = (
        np.searchsorted(nulls.sources, np.arange(nodes + 1)),
        np.searchsorted(ends.end, np.arange(frames + 2)),
    )
    # The kept words that start at each frame, as linked lists, with the best score from their start on.
    head, link, onward = np.full(frames + 1, -1), np.full(len(ends.end), -1), np.zeros(len(ends.end))
    kept, floor = [], 0.0
    for frame in range(frames, -1, -1):
        if frame < frames and head[frame] < 0:
            continue
        before, after = (
            _scores_before(nodes, nulls, first_null, links, ends, first_end, frame),
            np.full(nodes, -np.inf),
        )
        if frame == frames:
            after[-1], floor = 0, before[-1] - beam
        word = head[frame]
        while word >= 0:
            source = links.sources[ends.chain[word]]
            after[source], word = max(after[source], onward[word]), link[word]
        for source in np.flatnonzero(before > -np.inf)[::-1]:
            for null in range(first_null[source + 1] - 1, first_null[source] - 1, -1):
                target, language = nulls.targets[null], nulls.log_probabilities[null]
                if before[source] + language + after[target] >= floor:
                    after[source] = max(after[source], language + after[target])
                    keys = float(frame * nodes + source), float(frame * nodes + target)
                    kept.append((*keys, float(NULL), 0.0, language))
        for word in range(first_end[frame], first_end[frame + 1]):
            chain, start, visual = ends.chain[word], ends.start[word], ends.visual[word]
            source, target, language = (
                links.sources[chain],
                links.targets[chain],
                links.log_probabilities[chain],
            )
            if ends.score[word] + after[target] >= floor:
                onward[word], link[word], head[start] = (
                    language + scale * visual + after[target],
                    head[start],
                    word,
                )
                kept.append(
                    (
                        float(start * nodes + source),
                        float(frame * nodes + target),
                        float(chain),
                        visual,
                        language,
                    )
                )
    return np.array(kept)


@kernel
def _scores_before(
    nodes: int,
    nulls: Links,
    first_null: Integers,
    links: Links,
    ends: _WordEnds,
    first_end: Integers,
    frame: int,
) -> Floats:
    """(nodes,): the best score at each node at `frame`, as the search had it."""
    at_node = np.full(nodes, -np.inf)
    if frame == 0:
        at_node[0] = 0
    for word in range(first_end[frame], first_end[frame + 1]):
        target = links.targets[ends.chain[word]]
        at_node[target] = max(at_node[target], ends.score[word])
    _follow_nulls(nulls, first_null, at_node)
    return at_node
