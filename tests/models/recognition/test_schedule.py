"""Training on features that are planted for each phone, so the true alignment is known."""

from dataclasses import replace

import numpy as np
import pytest

from v2t_models.features.timeline import RATE, timeline_of
from v2t_models.language.phones import PHONES
from v2t_models.recipe import Recipe
from v2t_models.recognition.hearing import HeardWord
from v2t_models.recognition.schedule import Sentence, train_hmms
from v2t_models.recognition.units import STATES_PER_UNIT, choose_units

SAID = {"bee": ("B", "IY"), "zoo": ("Z", "UW"), "fa": ("F", "AA"), "z": ("Z", "EH", "D")}
LEXICON = {word: (said,) for word, said in SAID.items()} | {"z": (("Z", "IY"), SAID["z"])}
TARGETS = dict(zip(("sil", *PHONES), np.random.default_rng(0).normal(0, 1, (40, 8)), strict=True))


def spoken(rng):
    words = tuple(rng.permutation(list(SAID))[:3].tolist())
    phones = ["sil", *(phone for word in words for phone in SAID[word]), "sil"]
    truth = np.repeat(phones, rng.integers(8, 16, len(phones)))
    features = np.array([TARGETS[phone] for phone in truth]) + rng.normal(0, 0.4, (len(truth), 8))
    timeline = timeline_of(np.arange(len(truth)) / RATE, [None] * len(truth))
    return Sentence(words, features.astype(np.float32), timeline), truth


def heard(sentence, truth, late=0.0):
    """The true times, as if from the sound."""
    changes = np.flatnonzero(truth[1:] != truth[:-1]) + 1
    edges = np.interp(np.arange(3 * len(changes) - 2) / 3, np.arange(len(changes)), changes) / RATE + late
    ends = 3 * np.cumsum([len(SAID[word]) for word in sentence.words])
    words = [
        HeardWord((word, SAID[word]), edges[end - 3 * len(SAID[word]) : end + 1])
        for word, end in zip(sentence.words, ends, strict=True)
    ]
    return replace(sentence, heard=words)


def phones_right(trained, truths):
    states = np.concatenate([alignment.states for alignment in trained.alignments])
    return np.mean(
        np.concatenate(truths)
        == [trained.units.names[state // STATES_PER_UNIT].split()[0] for state in states]
    )


@pytest.mark.parametrize("kind", ["phones", "word-phones"])
def test_a_flat_start_finds_the_phones_and_the_pronunciation(kind):
    rng = np.random.default_rng(1)
    sentences, truths = zip(*(spoken(rng) for _ in range(80)), strict=True)
    trained = train_hmms(sentences, LEXICON, Recipe(units=kind, scorer="mixtures", mixtures=2))
    assert {word for alignment in trained.alignments for word in alignment.spoken} == set(SAID.items())
    assert phones_right(trained, truths) > 0.75


def test_the_sound_times_the_phones_unless_the_lips_disagree():
    rng = np.random.default_rng(1)
    pairs = [spoken(rng) for _ in range(40)]
    sentences = [heard(*pairs[0], late=-0.3), pairs[1][0], *(heard(*pair) for pair in pairs[2:])]
    trained = train_hmms(sentences, LEXICON, Recipe())
    assert trained.heard == 38
    assert phones_right(trained, [truth for _, truth in pairs]) > 0.98


def test_a_word_backs_off_to_phones_and_then_to_visemes():
    units = choose_units("word-phones", [("bee", SAID["bee"])] * 5)

    def names(word, said):
        return [units.names[state // STATES_PER_UNIT] for state in units.spell(word, said)[::STATES_PER_UNIT]]

    assert names("bee", SAID["bee"]) == ["B 0 bee B.IY", "IY 1 bee B.IY"]
    assert names("me", ("M", "IY")) == ["p-b-m", "IY"]


def test_a_phone_with_no_examples_is_spelled_as_its_voicing_twin_or_else_its_viseme():
    units = choose_units("word-phones", [("with", ("W", "IH", "DH"))] * 2 + [("with", ("W", "IH", "TH"))])
    spelled = units.spell("three", ("TH", "R", "IH"))[::STATES_PER_UNIT] // STATES_PER_UNIT
    assert [units.names[unit] for unit in spelled] == ["DH", "w-r", "IH"]
