"""Random lattices, against a list of all their paths."""

from collections import defaultdict

import numpy as np
import pytest

from v2t_models.decoding.lattice import NULL, best_path, lattice_of, posteriors, without_nulls


@pytest.fixture(params=range(20))
def lattice(request):
    """Two nodes at each of four times. Nulls join the two, and words go to later times."""
    rng = np.random.default_rng(request.param)
    pairs = [(first, second) for second in range(8) for first in range(second)]
    ends = np.array([pair for pair in pairs if pair[1] == pair[0] + 1 or rng.random() < 0.4])
    words = ends[:, 0] // 2 != ends[:, 1] // 2
    labels = np.where(words, np.arange(len(ends)), NULL)
    return lattice_of(ends, 2, labels, rng.normal(0, 3, len(ends)) * words, -rng.random(len(ends)), 0.5)


def paths(lattice, node=0):
    if node == len(lattice.frames) - 1:
        return [()]
    return [
        (arc, *rest)
        for arc in np.flatnonzero(lattice.sources == node)
        for rest in paths(lattice, lattice.targets[arc])
    ]


def score(lattice, path):
    return lattice.weights[list(path)].sum()


def sentences(lattice):
    totals = defaultdict(float)
    for path in paths(lattice):
        totals[tuple(label for label in lattice.labels[list(path)] if label != NULL)] += np.exp(
            score(lattice, path)
        )
    return totals


def test_posteriors(lattice):
    expected = np.zeros(len(lattice.labels))
    for path in paths(lattice):
        expected[list(path)] += np.exp(score(lattice, path))
    np.testing.assert_allclose(posteriors(lattice), expected / sum(sentences(lattice).values()), atol=1e-7)


def test_best_path(lattice):
    assert tuple(best_path(lattice)) == max(paths(lattice), key=lambda path: score(lattice, path))


def test_removing_nulls_keeps_every_sentence_and_its_probability(lattice):
    plain = without_nulls(lattice)
    assert NULL not in plain.labels
    assert sentences(plain) == pytest.approx(sentences(lattice))
