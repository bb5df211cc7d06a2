from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from v2t_models.errors import InputError
from v2t_models.evaluation.scoring import score


def test_planted_errors_are_counted_by_kind():
    references = [("a", "b", "c", "d"), ("p-b-m", "f-v", "aa"), ("x", "y", "z")]
    result = score(references, [("a", "q", "c", "d", "e", "f"), ("p-b-m", "aa"), ()])
    assert (result.total, result.substitutions, result.deletions, result.insertions) == (10, 1, 4, 2)
    assert (result.error_rate, result.correctness, result.accuracy) == pytest.approx((0.7, 0.5, 0.3))


@cache
def distance(left, right):
    if not left or not right:
        return len(left + right)
    swapped = distance(left[1:], right[1:]) + (left[0] != right[0])
    return min(swapped, distance(left[1:], right) + 1, distance(left, right[1:]) + 1)


TOKENS = st.lists(st.sampled_from("abc"), max_size=6).map(tuple)


@settings(derandomize=True, deadline=None, max_examples=25)
@given(TOKENS.filter(bool), TOKENS)
def test_errors_are_the_edit_distance(reference, hypothesis):
    result = score([reference], [hypothesis])
    assert result.error_rate == pytest.approx(distance(reference, hypothesis) / len(reference))
    assert result.insertions - result.deletions == len(hypothesis) - len(reference)


def test_the_interval_is_binomial_over_utterances_and_repeatable():
    references, hypotheses = [("a", "b", "c")] * 400, [("a", "b", "c")] * 320 + [()] * 80
    margin = 1.96 * (0.2 * 0.8 / 400) ** 0.5
    result = score(references, hypotheses)
    assert result.interval == pytest.approx((0.2 - margin, 0.2 + margin), abs=0.005)
    assert result == score(references, hypotheses)


@pytest.mark.parametrize("references", [[], [()]])
def test_there_must_be_a_truth(references):
    with pytest.raises(InputError, match="nothing to score"):
        score(references, references)


def test_no_errors_in_a_small_test_do_not_promise_none():
    said = [["a", "b", "c", "d"]] * 16
    assert score(said, said).interval == pytest.approx((0, 0.0566), abs=1e-4)
