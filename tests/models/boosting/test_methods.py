"""Searches by the classifiers, on planted scores and a planted track that may tell another story."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from scipy.ndimage import uniform_filter1d

from tests.support.planted import CLEAR, UNITS, planted, sentences, unvalidated_model
from v2t_models.boosting.classifier import classifier_of
from v2t_models.boosting.examples import ExampleTake
from v2t_models.boosting.track import MODES
from v2t_models.errors import InputError
from v2t_models.language.keywords import keywords_of
from v2t_models.language.lexicon import lexicon_for
from v2t_models.recognition.composite import composite_of
from v2t_models.spotting.search import search
from v2t_models.validation.camera import score_camera
from v2t_models.validation.folds import KEPT
from v2t_models.validation.measuring import measured_rung
from v2t_models.validation.rung import KnownTake

CLIP = ". move five maps . watch five boats ."
LOOKS = np.random.default_rng(0).normal(size=(UNITS.states, MODES))
BOTH = pytest.mark.parametrize("method", ["boosted", "combined"])


def filmed(text, scored=None, seed=0, conditions=CLEAR, hidden=slice(0)):
    """The track shows `text`, and the state scores `scored`."""
    lips = uniform_filter1d(LOOKS[planted(text).shortfalls.argmin(axis=1)], 5, axis=0)
    lips += np.random.default_rng(seed).normal(0, 0.3, lips.shape)
    return planted(scored or text, conditions, 1, seed, hidden).with_track(lips)


def known_take(words, seed, fold):
    """Only the track tells "boats" from "coats"."""
    alike = ["boats/coats" if word in ("boats", "coats") else word for word in words]
    return KnownTake(words, filmed(f". {' '.join(words)} .", f". {' '.join(alike)} .", seed), fold)


def example_of(take):
    composite, clip = composite_of(take.words, lexicon_for(take.words), UNITS), take.clip
    aligned = composite.align(unvalidated_model().stay, composite.states, clip.scores())
    said = tuple(said for _, said in aligned.spoken)
    return ExampleTake(said, aligned.spans, clip.track[None, ::3], clip.timeline.seen, take.fold)


@cache
def model():
    takes = [known_take(words, place, place % 2) for place, words in enumerate(sentences(60, 0))]
    taught = replace(unvalidated_model(), examples=tuple(map(example_of, takes)))
    return replace(taught, rungs=(measured_rung(taught, takes, {}, "clear", False),))


def found(keywords, method, clip=None, **options):
    options = {"min_confidence": 0.3} | options
    return search(model(), [clip or filmed(CLIP, seed=99)], keywords_of(keywords), method=method, **options)


def starts(result):
    return sorted(hit.start for hit in result.hits)


@BOTH
def test_every_saying_is_found_at_its_time(method):
    result = found(["5", "seven"], method)
    assert starts(result) == pytest.approx([1.0, 2.8], abs=0.07)
    assert all(hit.confidence > 0.9 and hit.likelihood_ratio > 50 for hit in result.hits)
    assert (result.method, result.left_to_hmm, result.coverage.basis.kind) == (method, (), "simulated")
    assert result.coverage.expected_miss_rate < 0.1


@BOTH
def test_the_track_settles_what_the_scores_cannot(method):
    clip = filmed(". move five coats .", ". move five boats/coats .", 99)
    assert max(hit.confidence for hit in found(["boats", "coats"], "hmm", clip).hits) < 0.8
    (hit,) = found(["boats", "coats"], method, clip).hits
    assert (hit.keyword, hit.confidence > 0.8) == ("coats", True)


@BOTH
def test_a_phrase_needs_its_words_in_order_with_only_pauses_between(method):
    phrases = ["move five maps", "maps watch", "watch five maps", "five move", "move maps"]
    hits = {hit.keyword: (hit.start, hit.end) for hit in found(phrases, method).hits}
    assert hits == {
        "move five maps": pytest.approx((0.6, 1.8), abs=0.07),
        "maps watch": pytest.approx((1.3, 2.8), abs=0.07),
    }


def test_a_keyword_with_too_few_examples_is_refused_by_name_or_left_to_the_hmm():
    with pytest.raises(InputError, match=r"'Five soap'.* examples of 'soap'") as refusal:
        found(["five", "Five soap"], "boosted")
    assert refusal.value.code == "too_few_examples"
    clip = filmed(". move soap .")
    combined, hmm = (found(["soap"], each, clip, min_confidence=0.05) for each in ("combined", "hmm"))
    assert (combined.left_to_hmm, combined.hits) == (("soap",), hmm.hits)
    assert hmm.hits


@BOTH
def test_refusals_and_doubts_hold_as_for_the_hmm(method):
    hidden = found(["five"], method, filmed(CLIP, hidden=slice(60, 120)))
    assert (starts(hidden), hidden.coverage.seconds_unreadable) == (pytest.approx([2.8], abs=0.07), 0.8)
    turned = found(["five"], method, filmed(CLIP, conditions=replace(CLEAR, turn_degrees=25)))
    assert [hit.confidence < 0.5 for hit in turned.hits] == [True, True]
    assert (turned.coverage.basis.kind, turned.coverage.expected_miss_rate) == ("none", None)


def test_a_stretch_is_judged_as_in_the_whole_clip_and_no_hit_is_empty():
    clip = filmed(". move three maps " * 3 + ". watch five boats .")
    whole, late = (found(["five"], "boosted", clip, start=start) for start in (0, 4.013))
    assert whole.hits == late.hits != ()
    faint = found(["five", "move five"], "boosted", filmed("five maps ."), min_confidence=0).hits
    assert all(hit.start < hit.end for hit in faint)


def test_a_camera_whose_track_says_nothing_gives_no_sure_boosted_hit():
    takes = [known_take(words, 100 + place, KEPT) for place, words in enumerate(sentences(30, 1))]
    still = [(take.clip.with_track(np.empty(0)), take.words) for take in takes]
    result = found(["five"], "boosted", still[0][0], camera=score_camera(model(), still))
    assert (result.hits, result.coverage.basis.kind, result.coverage.expected_miss_rate) == ((), "camera", 1)


def test_classifiers_that_were_hardly_tried_are_not_validated():
    rung = measured_rung(model(), [known_take(words, 0, KEPT) for words in sentences(5, 1)], {}, "", False)
    result = found(["five"], "boosted", camera=rung)
    assert (result.coverage.basis.kind, result.coverage.expected_miss_rate) == ("none", None)
    assert [hit.confidence < 0.5 for hit in result.hits] == [True, True]


def test_a_folds_classifier_repeats_exactly_and_owes_nothing_to_that_fold():
    blanked = tuple(replace(take, tracks=take.tracks * (take.fold != 0)) for take in model().examples)
    said, track, spans = frozenset(lexicon_for(["five"])["five"]), filmed(CLIP).track, np.array([[75, 102]])
    one, other = (
        [classifier_of(each, said, fold).margins(track, spans)[0] for fold in (0, KEPT)]
        for each in (model(), replace(model(), examples=blanked))
    )
    assert (one[0] == other[0], one[1] == other[1]) == (True, False)
