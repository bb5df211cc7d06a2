from v2t_models.confidence.words import word_arcs, words_of_arcs
from v2t_models.results import Alternative, Arc, TimedLattice, Word


def test_confidence_pools_the_timings_of_a_word_and_lists_its_rivals():
    rows = [
        ("pat", 0, 1, 0.4),
        ("pat", 0, 1.1, 0.2),
        ("bat", 0, 1, 0.3),
        ("<sil>", 0, 1, 0.1),
        ("<gap>", 1, 2, 0.8),
    ]
    lattice = TimedLattice((), tuple(Arc(0, 0, *row, 0, 0) for row in rows))
    assert words_of_arcs(word_arcs([0, 4], lattice), lattice) == [
        Word("pat", 0, 1, 0.6, (Alternative("bat", 0.3),))
    ]
