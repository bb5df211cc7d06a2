from itertools import pairwise

import numpy as np

from v2t_models.language.phones import PHONES
from v2t_models.synthetic.articulation import speak


def mouth_in_phone(word, index):
    speech = speak([word], np.random.default_rng(0))
    return speech.mouths(speech.edges[index + 1 : index + 3].mean(keepdims=True))[0]


def test_lips_close_for_a_bilabial_and_open_for_its_vowel():
    assert mouth_in_phone("papa", 2).gap < 0.05
    assert mouth_in_phone("papa", 1).gap > 0.7


def test_a_consonant_takes_the_rounding_of_its_vowel():
    assert mouth_in_phone("coo", 0).spread < -0.3
    assert mouth_in_phone("key", 0).spread > 0.3


def test_words_follow_each_other_between_two_pauses():
    speech = speak(["show", "two", "maps"], np.random.default_rng(0))
    assert [spoken.word for spoken in speech.words] == ["show", "two", "maps"]
    assert all(first.start < first.end == second.start for first, second in pairwise(speech.words))
    assert min(speech.words[0].start, speech.duration - speech.words[-1].end) >= 0.3
    assert np.abs(speech.mouths(np.array([0, speech.duration]))).max() < 0.05


def test_every_phone_can_be_said(monkeypatch):
    monkeypatch.setattr("v2t_models.synthetic.articulation.lexicon_for", lambda words: {"all": (PHONES,)})
    speech = speak(["all"], np.random.default_rng(0))
    assert np.abs(speech.mouths(np.arange(0, speech.duration, 0.01))).max() < 1.3
