"""The viseme lattice: every word arc cut into its visemes, with equal stretches merged."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from v2t_models.decoding.lattice import Lattice, posteriors
from v2t_models.decoding.network import UNKNOWN, Chains, Network
from v2t_models.recognition.trellis import Topology, viterbi
from v2t_models.scored_clip import ScoredClip


class Segment(NamedTuple):
    """A viseme, None for a pause or <unk> for unknown speech, from frame `start` up to frame `end`."""

    start: int
    end: int
    viseme: str | None
    posterior: float
    visual: float
    language: float


def viseme_segments(lattice: Lattice, network: Network, clip: ScoredClip) -> list[Segment]:
    """In order of time. A merged segment has its parts' total posterior, and the likeliest part's scores."""
    alike: dict[tuple[int, int, str | None], list[Segment]] = defaultdict(list)
    for arc, posterior in enumerate(posteriors(lattice).tolist()):
        for segment in _cut(lattice, arc, posterior, network, clip):
            alike[segment.start, segment.end, segment.viseme].append(segment)
    merged = [
        max(parts, key=lambda part: part.posterior)._replace(
            posterior=min(sum(part.posterior for part in parts), 1)
        )
        for parts in alike.values()
    ]
    return sorted(merged, key=lambda segment: (segment.start, segment.end, -segment.posterior))


def _cut(
    lattice: Lattice, arc: int, posterior: float, network: Network, clip: ScoredClip
) -> Iterator[Segment]:
    """The visemes of one arc. The word's language score goes on the first."""
    start, end = int(lattice.frames[lattice.sources[arc]]), int(lattice.frames[lattice.targets[arc]])
    chain, language = lattice.labels[arc], float(lattice.language[arc])
    if (spoken := network.spoken[chain]) is None or spoken == UNKNOWN:
        yield Segment(
            start, end, spoken[0] if spoken else None, posterior, float(lattice.visual[arc]), language
        )
        return
    topology, scores = _topology(network.chains, chain), clip.scores(start, end)
    path, _ = viterbi(topology, scores)
    leaving = np.append(path[1:] != path[:-1], True)
    frame_scores = scores[np.arange(len(path)), topology.columns[path]] + topology.weights[2 * path + leaving]
    edges = np.searchsorted(path, np.arange(0, len(topology.columns) + 1, network.units.length)).tolist()
    for viseme, first, last in zip(network.units.visemes_of([spoken[1]]), edges[:-1], edges[1:], strict=True):
        visual = float(frame_scores[first:last].sum())
        yield Segment(start + first, start + last, viseme, posterior, visual, 0 if first else language)


def _topology(chains: Chains, chain: int) -> Topology:
    """Node i has two weights, to stay and to leave. The last node's second is its exit, and not an arc."""
    span = np.s_[int(chains.first_state[chain]) : int(chains.first_state[chain + 1])]
    count = span.stop - span.start
    weights = np.column_stack([chains.stay[span], chains.leave[span]]).ravel()
    entry, exit = np.full((2, count), -np.inf)
    entry[0], exit[-1] = 0, weights[-1]
    first_arc = np.minimum(2 * np.arange(count + 1), 2 * count - 1)
    return Topology(
        chains.states[span].astype(int), first_arc, np.arange(1, 2 * count + 1) // 2, weights, entry, exit
    )
