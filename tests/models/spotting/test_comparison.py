import math

import pytest

from tests.support.planted import planted, validated_model
from v2t_models.language.keywords import keywords_of
from v2t_models.spotting.comparison import compare

CLIP = ". move five maps . watch seven boats/coats ."


def compared(phrases, start=0.0, end=math.inf, hidden=slice(0)):
    return compare(
        validated_model(), [planted(CLIP, noise=1, hidden=hidden)], keywords_of(phrases), start=start, end=end
    )


@pytest.mark.parametrize(
    ("phrases", "times", "supported"),
    [
        (["seven", "five", "three"], (0.96, 1.32), "five"),
        (["seven", "five"], (2.7, 3.4), "seven"),
        (["move three maps", "move five maps"], (0, 2), "move five maps"),
        (["five maps", "move five maps"], (0, 2), "move five maps"),
        (["watch move five", "move five"], (0, 1.3), "move five"),
    ],
)
def test_the_phrase_that_was_said_there_is_supported(phrases, times, supported):
    result = compared(phrases, *times)
    assert (result.outcome, result.supported, result.candidates[0].phrase) == (
        "supports",
        supported,
        supported,
    )
    assert len(result.ratios) == len(phrases) * (len(phrases) - 1) / 2
    assert result.ratios[0].likelihood_ratio >= 10
    assert result.candidates[0].against_neither > 1
    assert result == compared(phrases[::-1], *times)


@pytest.mark.parametrize("phrases", [["three", "watch"], ["move three maps", "move seven maps"]])
def test_the_better_of_two_wrong_phrases_is_not_supported(phrases):
    assert compared(phrases, 0, 2).outcome == "neither"


def test_words_that_this_footage_muddles_cannot_be_told_apart():
    result = compared(["boats", "coats"], 3.3, 4)
    assert (result.outcome, result.supported) == ("cannot_be_told_apart", None)
    assert result.ratios[0].likelihood_ratio < 10


def test_words_with_the_same_visemes_never_can():
    result = compared(["maps", "baps"], 1.3, 1.9)
    assert (result.outcome, result.ratios[0].same_visemes) == ("cannot_be_told_apart", True)


@pytest.mark.parametrize(
    ("phrases", "times", "hidden", "cause"),
    [
        (["five", "seven"], (0, 2), slice(70, 100), "cannot be read"),
        (["five", "seven"], (0, 0.4), slice(0), "No speech"),
        (["move five maps watch seven", "watch seven boats move five"], (1, 1.1), slice(0), "too short"),
    ],
)
def test_a_stretch_that_cannot_decide_is_refused(phrases, times, hidden, cause):
    result = compared(phrases, *times, hidden)
    assert (result.outcome, result.candidates, result.ratios) == ("unreadable", (), ())
    assert cause in result.detail


def test_each_phrase_is_placed_in_its_best_passage_of_a_long_stretch():
    before = ". move three maps . " * 25 + ". " * 100
    clip = planted(f"{before} watch five boats . {'. move three maps . ' * 15}", noise=1)
    result = compare(validated_model(), [clip], keywords_of(["watch seven boats", "watch five boats"]))
    assert (result.outcome, result.supported) == ("supports", "watch five boats")
    assert result.candidates[0].start == pytest.approx(planted(before).timeline.end, abs=0.05)
    assert (result.coverage.start, result.coverage.end) == (0, clip.timeline.end)
