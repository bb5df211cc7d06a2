import pytest

from v2t_models.confidence.words import with_confidence, words_of_arcs
from v2t_models.results import Alternative, Arc, TimedLattice, Word


def test_confidence_pools_the_timings_of_a_word_and_lists_its_rivals():
    rows = [("pat", 0, 1, 0.4), ("pat", 0, 1.1, 0.2), ("bat", 0, 1, 0.3), ("<unk>", 0, 1, 0.1)]
    lattice = TimedLattice((), tuple(Arc(0, 0, *row, 0, 0) for row in rows))
    assert words_of_arcs(lattice.arcs[:1], lattice) == [
        Word("pat", 0, 1, pytest.approx(0.6), (Alternative("bat", 0.3),))
    ]


def test_rivals_share_what_calibration_leaves():
    word = Word("pat", 0, 1, 0.6, (Alternative("bat", 0.3), Alternative("mat", 0.1)))
    assert with_confidence(word, 0.3, 0.5).alternatives == (
        Alternative("bat", 0.15),
        Alternative("mat", 0.05),
    )
