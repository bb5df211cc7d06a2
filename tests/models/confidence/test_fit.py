import numpy as np
import pytest

from v2t_models.confidence.fit import borne_out, misfits
from v2t_models.features.timeline import RATE, timeline_of
from v2t_models.results import Arc, Gap, Word


def test_misfit_is_the_shortfall_from_the_best_states_and_taints_neighbours():
    timeline = timeline_of(np.arange(250) / 25, [None] * 250)
    scores = np.tile([3.0, -1.0], (10 * RATE, 1))
    arcs = [
        Arc(0, 0, "w", start, start + 1, 1, RATE * score, 0) for start, score in [(0, 3), (1, 1), (8, 2.5)]
    ]
    assert misfits(arcs, scores, timeline, 0.1) == pytest.approx([0.1, 0.1, 0.05])


def test_words_that_fit_badly_lose_confidence_and_then_their_place():
    words = [Word("w", start, start + 1, 0.9, ()) for start in range(4)]
    kept, gaps = borne_out(words, np.array([0.05, 0.19, 0.3, 0.3]))
    assert kept[0] == words[0]
    assert [word.confidence < 0.3 for word in kept] == [False, True]
    assert gaps == (Gap(2, 4, "unknown_speech"),)
