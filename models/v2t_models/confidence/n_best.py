"""The likeliest word sequences of each utterance, with every timing of a sequence pooled."""

import heapq
import math
from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby, pairwise

from v2t_models.confidence.timed_lattices import PAUSE, UNSEEN
from v2t_models.decoding.network import UNKNOWN
from v2t_models.results import Arc, Gap, NBest, Sentence, TimedLattice, Word

_LISTED, _CARRIED = 10, 12
_PAUSE = 0.5
"""Seconds between utterances."""
_MOST_WORDS = 15
_LEAST_POSTERIOR = 1e-4

_Sequences = dict[tuple[str, ...], float]


def n_best(
    words: Sequence[Word],
    lattice: TimedLattice,
    gaps: Sequence[Gap],
    start: float = 0.0,
    end: float = math.inf,
) -> tuple[NBest, ...]:
    """Probabilities are shares of the lattice, lowered so that the best does not beat its weakest word."""
    utterances = _utterances(words)
    joins = [(first[-1].end + second[0].start) / 2 for first, second in pairwise(utterances)]
    arcs: dict[int, list[Arc]] = defaultdict(list)
    for arc in lattice.arcs:
        if arc.posterior >= _LEAST_POSTERIOR and start <= (middle := (arc.start + arc.end) / 2) < end:
            arcs[bisect(joins, middle)].append(arc)
    edges = [edge for gap in gaps for edge in (gap.start, gap.end)]
    return tuple(_listed(said, _sequences(arcs[place], edges)) for place, said in enumerate(utterances))


def _utterances(words: Sequence[Word]) -> list[list[Word]]:
    utterances: list[list[Word]] = []
    for word in words:
        if (
            not utterances
            or word.start - utterances[-1][-1].end >= _PAUSE
            or len(utterances[-1]) == _MOST_WORDS
        ):
            utterances.append([])
        utterances[-1].append(word)
    return utterances


def _sequences(arcs: Sequence[Arc], gap_edges: list[float]) -> _Sequences:
    """Follows the posterior as it flows through `arcs`, which are in order of target.

    What leaves a node and did not arrive by one of them starts a sequence, and the reverse ends one.
    """
    leaving: dict[int, float] = defaultdict(float)
    arriving: dict[int, float] = defaultdict(float)
    for arc in arcs:
        leaving[arc.source] += arc.posterior
        arriving[arc.target] += arc.posterior
    at: dict[int, _Sequences] = {node: {(): flow} for node, flow in leaving.items() if node not in arriving}
    ended: _Sequences = defaultdict(float)
    for node, entering in groupby(arcs, lambda arc: arc.target):
        here: _Sequences = defaultdict(float, {(): max(leaving[node] - arriving[node], 0)})
        for arc in entering:
            share, token = (
                arc.posterior / max(leaving[arc.source], arriving[arc.source]),
                _token(arc, gap_edges),
            )
            for sequence, flow in at[arc.source].items():
                repeated = token == sequence[-1:] == UNKNOWN[:1]
                here[sequence if repeated else sequence + token] += share * flow
        at[node] = dict(heapq.nlargest(_CARRIED, here.items(), key=lambda item: item[1]))
        for sequence, flow in at[node].items():
            ended[sequence] += flow * max(1 - leaving[node] / arriving[node], 0)
    return ended


def _token(arc: Arc, gap_edges: list[float]) -> tuple[str, ...]:
    """A word that was withheld stays withheld here."""
    if arc.label in (PAUSE, UNSEEN):
        return ()
    return UNKNOWN[:1] if bisect(gap_edges, (arc.start + arc.end) / 2) % 2 else (arc.label,)


def _listed(words: Sequence[Word], sequences: _Sequences) -> NBest:
    best = heapq.nlargest(_LISTED, sequences.items(), key=lambda item: item[1])
    gain = min(min(word.confidence for word in words) / max(best[0][1], 1e-9), 1) if best else 0
    sentences = (Sentence(" ".join(sequence), round(gain * share, 4)) for sequence, share in best if sequence)
    return NBest(words[0].start, words[-1].end, tuple(each for each in sentences if each.probability))
