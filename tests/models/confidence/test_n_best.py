from collections import Counter
from itertools import product

import numpy as np
import pytest

from v2t_models.confidence.n_best import n_best
from v2t_models.results import Arc, Gap, TimedLattice, Word


def sausage(slots):
    """Each slot lasts a second."""
    arcs = [
        Arc(place, place + 1, label, place, place + 1, share, 0, 0)
        for place, slot in enumerate(slots)
        for label, share in slot
    ]
    return TimedLattice((), tuple(arcs))


def words_at(*starts, confidence=1.0):
    return [Word("w", start, start + 1, confidence, ()) for start in starts]


@pytest.mark.parametrize("seed", range(5))
def test_the_list_is_that_of_every_path_with_like_words_pooled(seed):
    rng = np.random.default_rng(seed)
    slots = [list(zip(["a", "b", "<sil>"], rng.dirichlet([5] * 3), strict=True)) for _ in range(2)]
    truth = Counter()
    for path in product(*slots):
        truth[" ".join(label for label, _ in path if label != "<sil>")] += np.prod(
            [share for _, share in path]
        )
    del truth[""]
    (found,) = n_best(words_at(0, 1), sausage(slots), [])
    assert {each.text: each.probability for each in found.sentences} == pytest.approx(truth, abs=1e-4)
    assert [each.text for each in found.sentences] == [text for text, _ in truth.most_common()]


def test_each_utterance_has_its_own_list():
    lattice = sausage([[("a", 0.6), ("b", 0.4)], [("<sil>", 1)], [("c", 0.7), ("d", 0.3)]])
    lists = [
        [(each.text, each.probability) for each in found.sentences]
        for found in n_best(words_at(0, 2), lattice, [])
    ]
    assert lists == [[("a", 0.6), ("b", 0.4)], [("c", 0.7), ("d", 0.3)]]


def test_the_list_is_no_surer_than_the_words_and_hides_what_they_withhold():
    lattice = sausage([[("a", 1)], [("secret", 0.5), ("words", 0.5)]])
    (found,) = n_best(words_at(0, confidence=0.4), lattice, [Gap(1, 2, "unknown_speech")])
    assert [(each.text, each.probability) for each in found.sentences] == [("a <unk>", 0.4)]
