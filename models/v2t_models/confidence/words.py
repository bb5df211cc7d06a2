"""Each word's confidence and its rivals, from the lattice's posteriors (after Wessel et al. 2001)."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from v2t_models.confidence.timed_lattices import PAUSE, UNSEEN
from v2t_models.results import Alternative, Arc, TimedLattice, Word

_LEAST_ALTERNATIVE = 0.005
_MOST_CONFIDENT = 0.99
"""A lattice with one path gives a posterior of 1, but the truth may be a word that it lacks."""


def word_arcs(path: Iterable[int], lattice: TimedLattice) -> list[Arc]:
    return [lattice.arcs[index] for index in path if _is_word(lattice.arcs[index])]


def words_of_arcs(arcs: Iterable[Arc], lattice: TimedLattice) -> list[Word]:
    """A word's confidence is the posterior of that word at its middle, whatever its timing."""
    starts, ends = np.array([(arc.start, arc.end) for arc in lattice.arcs]).T
    words = []
    for arc in arcs:
        middle = (arc.start + arc.end) / 2
        crossing = np.flatnonzero((starts <= middle) & (middle < ends))
        words.append(_word(arc, [lattice.arcs[index] for index in crossing.tolist()]))
    return words


def _is_word(arc: Arc) -> bool:
    return arc.label not in (PAUSE, UNSEEN)


def _word(arc: Arc, crossing: list[Arc]) -> Word:
    shares: dict[str, float] = defaultdict(float)
    for rival in filter(_is_word, crossing):
        shares[rival.label] += rival.posterior
    confidence = min(shares.pop(arc.label), _MOST_CONFIDENT)
    ranked = sorted(shares.items(), key=lambda item: -item[1])
    rivals = tuple(
        Alternative(word, round(share, 4)) for word, share in ranked if share >= _LEAST_ALTERNATIVE
    )
    return Word(arc.label, arc.start, arc.end, round(confidence, 4), rivals)
