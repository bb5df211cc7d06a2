from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from v2t_models.errors import InputError
from v2t_models.language.bigram import bigram_graph, mixture_graph, witten_bell


def test_probabilities_are_witten_bell(sentences):
    found = sentences(bigram_graph([("a", "b"), ("a", "b"), ("a",)]), longest=2)
    a_first, b_first = (3 + 3 / 5) / 4, (2 / 5) / 4
    b_after_a, end_after_a = (2 + 2 * 2 / 8) / 5, (1 + 2 * 3 / 8) / 5
    a_after_b, end_after_b = (3 / 8) / 3, (2 + 3 / 8) / 3
    assert found["a b"] == pytest.approx(a_first * b_after_a * end_after_b)
    assert found["b a"] == pytest.approx(b_first * a_after_b * end_after_a)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.lists(st.sampled_from("abcd"), min_size=1, max_size=4), min_size=1, max_size=5))
def test_every_sequence_is_allowed_with_one_arc_for_each_word(sentences, corpus):
    graph = bigram_graph(corpus)
    words = sorted({word for sentence in corpus for word in sentence})
    assert sorted(arc.word for arc in graph.arcs if arc.word) == words
    everything = {" ".join(said) for length in (1, 2, 3) for said in product(words, repeat=length)}
    assert set(sentences(graph, longest=3)) == everything


def test_no_words_are_refused():
    with pytest.raises(InputError) as raised:
        bigram_graph([()])
    assert raised.value.code == "no_words"


def test_a_mixture_is_the_weighted_sum_at_every_word(sentences):
    first, second = witten_bell([("a",)]), witten_bell([("b",)])
    found = sentences(mixture_graph([(0.75, first), (0.25, second)]), longest=1)
    assert found["a"] == pytest.approx(0.75 * (0.75 * (1 / 2 + 1 / 4) + 0.25 / 2))
