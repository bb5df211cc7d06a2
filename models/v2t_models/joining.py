"""The readings of a clip's passages as one reading."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from v2t_models.confidence.speech import why_unread
from v2t_models.confidence.timed_lattices import PAUSE, UNSEEN
from v2t_models.gaps import joined_gaps
from v2t_models.results import Arc, Basis, Node, Passage, Reading, TimedLattice
from v2t_models.validation.pooling import pooled


def chained(readings: Iterable[Reading]) -> Iterator[Reading]:
    """Renumbered, so that each lattice starts at the node at which the one before it ends.

    A passage with no words gets a single arc, so that paths still run through the whole clip.
    """
    word_node = viseme_node = None
    for reading in readings:
        words = _continued(reading.word_lattice, word_node, reading)
        visemes = _continued(reading.viseme_lattice, viseme_node, reading)
        word_node, viseme_node = words.nodes[-1].id, visemes.nodes[-1].id
        yield replace(reading, word_lattice=words, viseme_lattice=visemes)


def joined_reading(readings: Sequence[Reading]) -> Reading:
    """Of `chained` readings. Its conditions are those of the passage that has most words."""
    start, end = readings[0].start, readings[-1].end
    gaps = joined_gaps(gap for each in readings for gap in each.gaps)
    main = max(readings, key=lambda each: (len(each.words), each.conditions is not None))
    if not main.words:
        empty, reason = TimedLattice(), why_unread(gaps, end - start)
        return Reading((), gaps, empty, empty, start, end, reason, conditions=main.conditions)
    passages = tuple(passage for each in readings for passage in each.passages)
    error_rate, basis = _expectation(passages)
    return Reading(
        words=tuple(word for each in readings for word in each.words),
        gaps=gaps,
        word_lattice=_concatenated([each.word_lattice for each in readings]),
        viseme_lattice=_concatenated([each.viseme_lattice for each in readings]),
        start=start,
        end=end,
        expected_word_error_rate=error_rate,
        basis=basis,
        conditions=main.conditions,
        n_best=tuple(stretch for each in readings for stretch in each.n_best),
        passages=passages,
    )


def _continued(lattice: TimedLattice, first: int | None, reading: Reading) -> TimedLattice:
    if not lattice.nodes:
        bridge = Arc(0, 1, UNSEEN if reading.gaps else PAUSE, reading.start, reading.end, 1.0, 0.0, 0.0)
        lattice = TimedLattice((Node(0, reading.start), Node(1, reading.end)), (bridge,))
    if first is None:
        return lattice
    return TimedLattice(
        tuple(Node(node.id + first, node.time) for node in lattice.nodes),
        tuple(replace(arc, source=arc.source + first, target=arc.target + first) for arc in lattice.arcs),
    )


def _concatenated(lattices: Sequence[TimedLattice]) -> TimedLattice:
    nodes = lattices[0].nodes[:1] + tuple(node for each in lattices for node in each.nodes[1:])
    return TimedLattice(nodes, tuple(arc for each in lattices for arc in each.arcs))


def _expectation(passages: Sequence[Passage]) -> tuple[float | None, Basis]:
    """The passages' error rates, weighted by their words."""
    main, weights = pooled(
        [each.expected_word_error_rate for each in passages], [each.words for each in passages]
    )
    basis = passages[main].basis
    if weights is None:
        return None, basis
    figures = [(each.expected_word_error_rate or 0, *(each.basis.interval or (0, 0))) for each in passages]
    rate, low, high = (weights @ figures).round(4).tolist()
    if doubtful := sum(each.words for each in passages if each.expected_word_error_rate is None):
        note = f"It does not hold for {doubtful} words, in passages that nothing validates."
        basis = replace(basis, detail=f"{basis.detail} {note}")
    return rate, replace(basis, interval=(low, high))
