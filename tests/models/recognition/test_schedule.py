"""Training on features that are planted for each phone, so the true alignment is known."""

import numpy as np
import pytest

from v2t_models.language.phones import PHONES
from v2t_models.recipe import Recipe
from v2t_models.recognition.composite import composite_of
from v2t_models.recognition.embedded import Example, force_align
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
    return Sentence(words, features.astype(np.float32), np.ones(len(truth), bool)), truth


@pytest.mark.parametrize("kind", ["phones", "word-phones"])
def test_a_flat_start_finds_the_phones_and_the_pronunciation(kind):
    rng = np.random.default_rng(1)
    hilda, hmms = train_hmms([spoken(rng)[0] for _ in range(80)], LEXICON, Recipe(units=kind, mixtures=2))
    right = []
    for sentence, truth in (spoken(rng) for _ in range(10)):
        example = Example(
            hilda(sentence.features), sentence.seen, composite_of(sentence.words, LEXICON, hmms.units)
        )
        alignment = force_align(hmms, example)
        assert alignment.spoken == [(word, SAID[word]) for word in sentence.words]
        right += list(
            truth == [hmms.units.names[state // STATES_PER_UNIT].split()[0] for state in alignment.states]
        )
    assert np.mean(right) > 0.75


def test_a_word_backs_off_to_phones_and_then_to_visemes():
    units = choose_units("word-phones", [("bee", SAID["bee"])] * 5)

    def names(word, said):
        return [units.names[state // STATES_PER_UNIT] for state in units.spell(word, said)[::STATES_PER_UNIT]]

    assert names("bee", SAID["bee"]) == ["B 0 bee B.IY", "IY 1 bee B.IY"]
    assert names("me", ("M", "IY")) == ["p-b-m", "IY"]
