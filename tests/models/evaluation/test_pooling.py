import math
from dataclasses import replace

import numpy as np
import pytest

from v2t_models.errors import InputError
from v2t_models.evaluation import pooling
from v2t_models.evaluation.corpus import Talkers
from v2t_models.evaluation.footage import footage_of
from v2t_models.evaluation.scoring import mean_and_error
from v2t_models.evaluation.trial import random_folds, talker_folds
from v2t_models.recipe import Recipe


@pytest.fixture(scope="module")
def two(drawn_corpus):
    clips = {"al": drawn_corpus.train[:10], "bo": drawn_corpus.train[10:15]}
    return footage_of(Talkers(clips, drawn_corpus.grammar, {}, synthetic=True))


def test_no_fold_tests_what_it_learns(two):
    al, bo = tuple(range(10)), tuple(range(10, 15))
    assert talker_folds(two) == {"al": (bo, al), "bo": (al, bo)}
    both = al[:8] + bo[:4]
    assert talker_folds(two, pooled=True) == {"al": (both, (8, 9)), "bo": (both, (14,))}
    folds = random_folds(11, 3, seed=0)
    assert sorted(place for fold in folds for place in fold.test) == list(range(11))
    assert all(sorted(fold.train + fold.test) == list(range(11)) for fold in folds)


def test_an_unseen_talker_is_read_by_their_own_statistics(two, drawn_face, monkeypatch):
    """The second talker is the first, with every feature shifted and stretched."""
    usual, stranger = pooling.sentence_or_none, {take.words for take in two.takes[10:]}

    def planted(words, seen, recipe):
        return usual(words, replace(seen, raw=4 * seen.raw + 500) if words in stranger else seen, recipe)

    monkeypatch.setattr(pooling, "face_model_of", lambda *_: drawn_face)
    monkeypatch.setattr(pooling, "sentence_or_none", planted)
    outcomes = pooling.evaluate_talkers(two, Recipe(base="phones", features="cat", mixtures=1))
    assert [each.words.total for each in outcomes.values()] == [40, 20]
    assert outcomes["bo"].words.error_rate < 0.4  # Guessing gives 0.8.


def test_a_network_is_not_pooled(two):
    with pytest.raises(InputError, match=r"needs Gaussian mixtures.*word-phones"):
        pooling.evaluate_talkers(two, Recipe())


def test_repeated_and_broken_clips_are_left_out_by_name(drawn_corpus, tmp_path):
    first = drawn_corpus.train[0]
    copy, broken = (replace(first, name=name, path=tmp_path / f"{name}.mp4") for name in ("copy", "broken"))
    copy.path.write_bytes(first.path.read_bytes())
    broken.path.write_text("not video")
    footage = footage_of(Talkers({"al": (first, broken), "bo": (copy,)}, None, {}, synthetic=True))
    assert footage.talkers == ("al",)
    assert [each.name for each in footage.left_out] == ["al/broken", "bo/copy"]


def test_the_standard_error_is_of_the_mean():
    assert mean_and_error([1, 2, 3, 6]) == pytest.approx((3, np.sqrt(14 / 3) / 2))
    assert math.isnan(mean_and_error([1])[1])
