"""Features are planted for each phone, so it is known which takes the lips say, and when."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from tests.models.recognition.test_schedule import LEXICON, TARGETS, heard, spoken
from v2t_models.corroboration import corroborated
from v2t_models.enrolment import Studied
from v2t_models.errors import InputError
from v2t_models.segmentation.takes import Doubt, Recording, Take
from v2t_models.validation.folds import KEPT

RECORDING = Recording(SimpleNamespace(index=SimpleNamespace(times=np.arange(1000.0)), sha256=""), (), "tape")


def enrolment(count, late=0.0):
    rng, studied = np.random.default_rng(2), []
    for start in range(0, 2 * count, 2):
        sentence = heard(*spoken(rng), late)
        take = Take(RECORDING, sentence.words, start, start + 2, tuple(sentence.heard))
        studied.append(Studied(take, sentence, (), KEPT, {}, sentence.features))
    return studied


def showing(studied, features):
    features = np.resize(features, studied.sentence.features.shape).astype(np.float32)
    return replace(studied, sentence=replace(studied.sentence, features=features))


def test_takes_with_still_lips_or_other_speech_on_them_are_left_out():
    studied = enrolment(100)
    for place in 10, 11, 50:
        studied[place] = showing(studied[place], TARGETS["sil"])
    studied[70] = showing(studied[70], np.roll(studied[70].sentence.features, 45, axis=0))
    kept, left_out = corroborated(studied, LEXICON, True)
    assert [(each.code, each.start, each.end) for each in left_out] == [
        ("lips_disagree", 20, 24),
        ("lips_disagree", 100, 102),
        ("lips_disagree", 140, 142),
    ]
    assert len(kept) == 96


def test_lips_that_say_none_of_it_are_refused():
    rng = np.random.default_rng(0)
    studied = [showing(each, rng.normal(size=(200, 8)).cumsum(axis=0) / 8) for each in enrolment(100)]
    with pytest.raises(InputError, match="tape: The lips do not say these words"):
        corroborated(studied, LEXICON, True)


@pytest.mark.parametrize("late", [-0.3, 0.0, 0.24])
def test_sound_that_is_out_of_step_is_moved_to_the_pictures(late):
    kept, left_out = corroborated(enrolment(30, late), LEXICON, True)
    starts = [[each.sentence.heard[0].edges[0] for each in takes] for takes in (kept, enrolment(30))]
    assert left_out == []
    assert starts[0] == pytest.approx(starts[1], abs=0.07 if late else 0)


def test_a_doubt_teaches_nothing_and_parts_the_words_around_it():
    first, *rest = enrolment(10)
    doubted = replace(first, take=replace(first.take, doubts=(Doubt(0.4, 0.6, 1),)))
    (kept, *_), _ = corroborated([doubted, *rest], LEXICON, False)
    assert np.flatnonzero(~kept.sentence.timeline.seen).tolist() == list(range(30, 45))
    assert kept.record.runs == (first.take.words[:1], first.take.words[1:])
    assert kept.sentence.heard is None
