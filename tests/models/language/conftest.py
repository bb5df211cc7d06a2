"""A brute-force reading of word graphs, as the oracle for grammars and language models."""

from collections import Counter, defaultdict
from math import exp

import pytest


def _check_invariants(graph):
    end = graph.nodes - 1
    leaving = Counter()
    for arc in graph.arcs:
        assert 0 <= arc.source < end
        assert 0 < arc.target <= end
        assert arc.word is not None or arc.target > arc.source
        leaving[arc.source] += exp(arc.log_probability)
    assert [leaving[node] for node in range(end)] == pytest.approx([1] * end)
    from_start, to_end = {0}, {end}
    for _ in range(graph.nodes):
        from_start |= {arc.target for arc in graph.arcs if arc.source in from_start}
        to_end |= {arc.source for arc in graph.arcs if arc.target in to_end}
    assert from_start == to_end == set(range(graph.nodes))


def _sentences(graph, longest=6):
    """Check the graph, and give the probability of each sentence of up to `longest` words."""
    _check_invariants(graph)
    leaving = defaultdict(list)
    for arc in graph.arcs:
        leaving[arc.source].append(arc)
    found = Counter()
    paths = [(0, (), 1.0)]
    while paths:
        node, words, probability = paths.pop()
        if node == graph.nodes - 1:
            found[" ".join(words)] += probability
        for arc in leaving[node]:
            said = (*words, arc.word) if arc.word else words
            if len(said) <= longest:
                paths.append((arc.target, said, probability * exp(arc.log_probability)))
    assert "" not in found
    return dict(found)


@pytest.fixture(scope="session")
def sentences():
    return _sentences
