"""Recognisers of measurements that are planted for each phone."""

from types import SimpleNamespace

import numpy as np
import pytest

from v2t_models.archive import load_archive, save_archive
from v2t_models.decoding.network import compile_network
from v2t_models.features.aam import Aam
from v2t_models.features.dct import dct_of
from v2t_models.features.extraction import train_extractor
from v2t_models.features.timeline import RATE, timeline_of
from v2t_models.language.bigram import bigram_graph
from v2t_models.language.phones import PHONES, VISEME_MAPS
from v2t_models.pca import train_pca
from v2t_models.recipe import Recipe
from v2t_models.recogniser import for_talker, recognise, train_recogniser
from v2t_models.recognition.mixture_scorer import MixtureScorer
from v2t_models.recognition.schedule import Sentence

LEXICON = {"bee": (("B", "IY"),), "zoo": (("Z", "UW"),), "fa": (("F", "AA"),), "we": (("W", "IY"),)}
TARGETS = dict(zip(("sil", *PHONES), np.random.default_rng(0).normal(0, 1, (40, 12)), strict=True))
EXPLAINED = (0.7, 0.96, 0.99, 1), (0.3, 0.5, 0.6, 0.7, 0.8, 0.9, 0.96, 0.97)
AAM = Aam(SimpleNamespace(pca=SimpleNamespace(modes=np.eye(4))), None, None, EXPLAINED)


def talker(count, seed, gain=1, offset=0):
    rng, sentences = np.random.default_rng(seed), []
    for _ in range(count):
        words = tuple(rng.permutation(list(LEXICON)).tolist())
        phones = ["sil", *(phone for word in words for phone in LEXICON[word][0]), "sil"]
        truth = np.repeat([TARGETS[phone] for phone in phones], rng.integers(8, 14, len(phones)), axis=0)
        frames = (gain * rng.normal(truth, 0.3) + offset).astype(np.float32)
        sentences.append(
            Sentence(words, frames, timeline_of(np.arange(len(frames)) / RATE, [None] * len(frames)))
        )
    return sentences


def readings(hmms, sentences):
    network = compile_network(bigram_graph([[word] * 2 for word in LEXICON]), LEXICON, hmms.units, hmms.stay)
    return [recognise(hmms, network, each) for each in sentences]


@pytest.mark.parametrize(
    ("recipe", "shape"),
    [
        (Recipe(base="bowden-2012"), (13 * 3, 12, 32)),
        (Recipe(base="bear-2014"), (3 + 17 * 5, 5, 2 + 7)),
        (Recipe(base="visemes", features="shape", deltas=True), (39, 4, 3 * 4)),
        (Recipe(base="visemes", features="app", appearance_modes=6, normalise=False), (39, 4, 6)),
    ],
)
def test_each_recipe_has_its_own_models_and_reads_words_and_visemes(recipe, shape, tmp_path):
    hmms, unseen = train_recogniser([talker(40, 1)], AAM, LEXICON, recipe), talker(5, 2)
    assert hmms.scorer.mixtures.means.shape == shape
    found = readings(hmms, unseen)
    assert [each.words for each in found] == [each.words for each in unseen]
    phones = [phone for word in unseen[0].words for phone in LEXICON[word][0]]
    assert list(found[0].visemes) == [VISEME_MAPS[recipe.visemes][phone] for phone in phones]
    save_archive(hmms.scorer, tmp_path / "scorer")
    loaded = load_archive(MixtureScorer, tmp_path / "scorer")
    assert np.array_equal(loaded.scores(unseen[0].features), hmms.scorer.scores(unseen[0].features))


def test_a_new_talker_is_read_through_their_own_statistics():
    recipe, stranger = Recipe(base="visemes", features="cat"), talker(10, 3, gain=0.1, offset=-40)
    pooled = train_recogniser([talker(20, 1), talker(20, 2, gain=5, offset=9)], AAM, LEXICON, recipe)
    said = [each.words for each in stranger]
    assert [each.words for each in readings(for_talker(pooled, stranger), stranger)] == said
    assert [each.words for each in readings(pooled, stranger)] != said


def test_csam_drops_what_shape_and_appearance_say_twice():
    rng = np.random.default_rng(0)
    shape = rng.normal(size=(2000, 4))
    frames = np.hstack([shape, 100 * shape, 100 * rng.normal(size=(2000, 1))]).astype(np.float32)
    assert train_extractor(frames, AAM, Recipe(base="visemes", features="csam"))(frames).shape == (2000, 5)


def test_modes_are_counted_against_all_of_the_variance():
    samples = np.random.default_rng(0).normal(size=(20_000, 4)) * np.sqrt([6, 2, 1, 1])
    assert train_pca(samples, 2).explained(samples) == pytest.approx((0.6, 0.8), abs=0.01)


def test_the_dct_finds_a_planted_cosine_at_every_frame():
    picture = 128 + 100 * np.cos(np.pi * (np.arange(52) + 0.5) / 52) * np.ones((40, 1))
    timeline = timeline_of(np.arange(10) / 25, [None] * 10)
    coefficients = dct_of(np.array([picture] * 10, np.uint8), timeline)
    assert coefficients == pytest.approx(np.tile(np.sqrt(40 * 52) * np.eye(60)[0], (30, 1)), abs=0.2)


def test_bears_classes_hold_every_phone():
    assert sorted(VISEME_MAPS["bear"]) == list(PHONES)
    assert len(set(VISEME_MAPS["bear"].values())) == 17
