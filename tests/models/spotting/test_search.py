from dataclasses import replace

import numpy as np
import pytest

from tests.support.planted import CLEAR, POOR, planted, validated_model
from v2t_models.language.keywords import keywords_of
from v2t_models.spotting.search import search

CLIP = ". move five maps . watch five boats ."


def found(keywords, text=CLIP, conditions=CLEAR, hidden=slice(0), **options):
    clip = planted(text, conditions, noise=1, hidden=hidden)
    return search(validated_model(), [clip], keywords_of(keywords), **{"min_confidence": 0.3} | options)


def places(result):
    return sorted((hit.keyword, round(hit.start, 1), round(hit.end, 1)) for hit in result.hits)


def test_every_saying_is_found_at_its_time_under_the_keyword_as_typed():
    result = found(["5", "MAPS!", "seven"])
    assert places(result) == [("5", 1.0, 1.3), ("5", 2.8, 3.1), ("MAPS!", 1.3, 1.8)]
    assert all(hit.confidence > 0.9 and hit.likelihood_ratio > 100 for hit in result.hits)
    assert (result.coverage.seconds_searched, result.coverage.seconds_unreadable) == (4.2, 0)


def test_a_keywords_hits_do_not_depend_on_the_others():
    alone, among = found(["five"], min_confidence=0), found(["maps", "five", "fife"], min_confidence=0)
    assert alone.hits == tuple(hit for hit in among.hits if hit.keyword == "five")


def test_a_phrase_needs_every_word_in_order():
    phrases = ["move five maps", "watch five maps", "five move", "move seven maps"]
    assert places(found(phrases)) == [("move five maps", 0.6, 1.8)]


def test_a_phrase_may_hold_a_pause():
    assert places(found(["maps watch"])) == [("maps watch", 1.3, 2.8)]


def test_a_word_that_is_neither_enrolled_nor_in_the_dictionary_is_found():
    result = found(["Soapp", "zorkmid"], ". move soap .", min_confidence=0.05)
    assert places(result) == [("Soapp", 1.0, 1.3)]


def test_a_homophone_of_an_enrolled_word_is_that_word():
    one, other = found(["coats", "Coates"], ". move coats .", min_confidence=0).hits[:2]
    assert (other.keyword, other.start, other.end) == ("Coates", one.start, one.end)


def test_a_word_that_looks_like_another_is_no_sure_hit():
    (hit,) = found(["boats"], ". move boats/coats .", POOR, min_confidence=0.1).hits
    assert hit.confidence < 0.8


def test_stretches_share_out_the_hits_and_judge_them_as_the_whole_does():
    whole, first, second = (
        found(["five"], **times) for times in ({}, {"end": 1.2}, {"start": 1.2, "end": 99})
    )
    assert (len(first.hits), set(first.hits + second.hits)) == (1, set(whole.hits))
    assert (second.coverage.end, second.coverage.seconds_searched) == (4.2, 3)


def test_a_long_clip_has_each_saying_once_and_one_coverage():
    result = found(["five"], ". move five maps " * 70 + ". " * 90, hidden=slice(2900, 2965))
    sayings = [time for time in 1.0 + 1.8 * np.arange(70) if not 38.6 < time < 39.5]
    assert sorted(hit.start for hit in result.hits) == pytest.approx(sayings, abs=0.1)
    assert [(gap.start, gap.end) for gap in result.coverage.gaps] == [
        pytest.approx((38.667, 39.533), abs=0.01)
    ]
    assert (result.coverage.end, result.coverage.seconds_unreadable) == (180, 0.867)


def test_what_cannot_be_read_is_not_counted_as_searched():
    result = found(["five"], hidden=slice(60, 120))
    assert places(result) == [("five", 2.8, 3.1)]
    assert (result.coverage.seconds_searched, result.coverage.seconds_unreadable) == (3.4, 0.8)
    hidden = found(["five"], hidden=slice(60, 120), start=0.9, end=1.5, min_confidence=0)
    assert (hidden.hits, hidden.coverage.seconds_searched, hidden.coverage.reason.code) == (
        (),
        0,
        "mouth_hidden",
    )


def test_a_stretch_deep_inside_a_long_gap_is_unreadable():
    coverage = found(["five"], ". " * 30, hidden=slice(10, -10), start=8, end=9).coverage
    assert (coverage.seconds_unreadable, coverage.reason.code) == (1, "mouth_hidden")


def test_an_unvalidated_view_gives_no_sure_hit_and_no_miss_rate():
    result = found(["five"], conditions=replace(CLEAR, turn_degrees=25))
    assert [hit.confidence < 0.5 for hit in result.hits] == [True, True]
    assert (result.coverage.basis.kind, result.coverage.expected_miss_rate) == ("none", None)


def test_a_face_that_does_not_speak_is_not_counted_as_searched():
    coverage = found(["five"], ". . .").coverage
    assert (coverage.seconds_searched, coverage.reason.code) == (0, "no_speech")
