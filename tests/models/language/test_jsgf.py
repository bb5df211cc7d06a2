from collections import Counter
from itertools import product
from string import ascii_lowercase

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from v2t_models.errors import InputError
from v2t_models.language.jsgf import parse_jsgf

HEADER = "#JSGF V1.0;\ngrammar com.example.test;\n"
WORDS = ["".join(letters) for letters in product(ascii_lowercase, repeat=3)]


def word_arcs(graph):
    return sum(arc.word is not None for arc in graph.arcs)


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ("public <s> = a b | c;", {"a b": 1 / 2, "c": 1 / 2}),
        ("public <s> = /3/ a | /1.0f/ b | /0/ c;", {"a": 3 / 4, "b": 1 / 4}),
        ("public <s> = /1/ a | /2/ b | /1/ a;", {"a": 1 / 2, "b": 1 / 2}),
        ("public <s> = a | A | b;", {"a": 1 / 2, "b": 1 / 2}),
        ("public <s> = [a] [b];", {"a": 1 / 3, "b": 1 / 3, "a b": 1 / 3}),
        ("public <s> = a+;", {"a": 1 / 2, "a a": 1 / 4, "a a a": 1 / 8}),
        ("public <s> = a*;", {"a": 1 / 2, "a a": 1 / 4, "a a a": 1 / 8}),
        ("public <s> = [a]*;", {"a": 2 / 3, "a a": 2 / 9, "a a a": 2 / 27}),
        ("public <s> = a <s> {more} | b;", {"b": 1 / 2, "a b": 1 / 4, "a a b": 1 / 8}),
        ("public <s> = a <t>; <t> = b <s> | c;", {"a c": 1 / 2}),
        ("public <s> = <s> | a;", {"a": 1}),
        ("public <s> = a <NULL> b | c <VOID>;", {"a b": 1}),
        ("public <s> = a; public <t> = b; <unused> = c;", {"a": 1 / 2, "b": 1 / 2}),
        ("public <s> = <test.t> <com.example.test.t>; <t> = a;", {"a a": 1}),
        ('public <s> = "New York" {a \\} tag;} | Don\u2019t;', {"new york": 1 / 2, "don't": 1 / 2}),
        ("/** a; */ public <s> = a // | b;\n /* | c */ 21;", {"a twenty one": 1}),
        ("public <s> = public import grammar;", {"public import grammar": 1}),
    ],
)
def test_planted_grammars(sentences, rules, expected):
    assert sentences(parse_jsgf(HEADER + rules), longest=3) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("rules", "arcs"),
    [
        ("public <s> = <a> (x | y | z) [w]; <a> = p | q;", 6),
        ("public <s> = (a | b | c)+;", 3),
        ("public <s> = turn left now | turn right now;", 4),
        ("public <s> = [please] go <n> | [please] stop <n>; <n> = a | b;", 5),
    ],
)
def test_shared_words_have_one_arc(rules, arcs):
    assert word_arcs(parse_jsgf(rules)) == arcs


@pytest.mark.parametrize(
    "text",
    [
        "public <s> = a | b;",
        "\ufeff#JSGF V1.0 UTF-8 en-GB;\r\ngrammar g;\r\n// note\r\npublic <s> = A | b;\r\n",
        "#JSGF V1.0\rgrammar g;\r// note\rPublic\u00a0<s>=a\u200b|\t\u201cb\u201d;",
    ],
)
def test_the_way_a_file_is_saved_makes_no_difference(text):
    assert parse_jsgf(text) == parse_jsgf(HEADER + "public <s> = a | b;")


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("public <s> = a\n<colour>;", "Line 4 .*<colour> is not defined"),
        ("public <s> = a\n<t> = b;", "Line 4 .*missing ';'"),
        ("public <s> = a", "Line 3 .*end of the text.*missing ';'"),
        ("public <s> = (a | b;", r"Line 3 .*missing '\)'"),
        ("public <s> = a | ;", "Line 3 .*empty alternative"),
        ('public <s> = "a;', "Line 3 .*not closed"),
        ("yes | no", "Line 3 .*where a rule should start"),
        ("public <s> = <s> a | b;", "Line 3 .*right recursion"),
        ("public <s> = <t>;\n<t> = a [<t>] b;", "Line 4 .*<t>.*right recursion"),
        ("public <s> = (a <s>)*;", "Line 3 .*right recursion"),
        ("<s> = a;", "no public rule"),
        ("", "no public rule"),
        ("import <other.*>;\npublic <s> = a;", "Line 3 .*imports are not read"),
        ("public <s> = a;\n<s> = b;", "Line 4 .*already defined"),
        ("public <s> = /2/ a | b;", "Line 3 .*all or none"),
        ("public <s> = /-1/ a | /1/ b;", "Line 3 .*not a weight"),
        ("public <s> = /nan/ a | /1/ b;", "Line 3 .*not a weight"),
        ("public <s> = room 101;", "Line 3 .*'101'.*as it was spoken"),
        ("public <s> = a | ...;", "Line 3 .*not a word"),
        ("public <s> = <NULL> | a <VOID>;", "no sentence"),
        ("public <s> = a <s>;", "no sentence"),
    ],
)
def test_a_broken_grammar_names_its_cause(rules, message):
    with pytest.raises(InputError, match=message) as raised:
        parse_jsgf(HEADER + rules)
    assert raised.value.code == "bad_grammar"


def doubling(leaf):
    return f"public <r40> = <r39>; <r0> = {leaf};" + "".join(
        f"<r{n + 1}> = <r{n}> <r{n}>;" for n in range(39)
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        pytest.param(doubling("a | b"), "too large", id="doubling words"),
        pytest.param(doubling("<NULL>"), "too large", id="doubling nothing"),
        pytest.param(f"public <s> = ({'[a] ' * 2000})*;", "too large", id="a long silent loop"),
        pytest.param(f"public <s> = {'(' * 5000}a{')' * 5000};", "nested", id="brackets"),
        pytest.param(f"public <s> = a{'+' * 5000};", "nested", id="repeats"),
        pytest.param(f"public <s> = {'a ' * 100_000};", "characters", id="length"),
    ],
)
def test_a_grammar_past_the_limits_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        parse_jsgf(text)


def test_long_lists_do_not_multiply():
    graph = parse_jsgf(f"public <s> = <name> [<name>]; <name> = {' | '.join(WORDS[:5000])};")
    assert word_arcs(graph) == 10_000
    assert len(graph.arcs) < 10_010


def test_a_long_run_of_optional_words_keeps_every_word():
    graph = parse_jsgf(f"public <s> = {' '.join(f'[{word}]' for word in WORDS[:1500])};")
    assert graph.vocabulary == set(WORDS[:1500])


# Random expressions, each as its text and the probabilities of its short sentences, worked out directly.
LONGEST = 3


def joined(left, right):
    both = Counter()
    for (first, p), (second, q) in product(left[1].items(), right[1].items()):
        if len(first + second) <= LONGEST:
            both[first + second] += p * q
    return f"({left[0]} {right[0]})", both


def either(left, right, weights=(1, 3)):
    shares = [weight / sum(weights) for weight in weights]
    mixed = {
        words: shares[0] * left[1].get(words, 0) + shares[1] * right[1].get(words, 0)
        for words in left[1] | right[1]
    }
    return f"(/{weights[0]}/ {left[0]} | /{weights[1]}/ {right[0]})", mixed


def optional(inner):
    return f"[{inner[0]}]", either(inner, ("", {(): 1}), (1, 1))[1]


def any_number(inner):
    repeated = ("", {})
    for _ in range(60):
        repeated = ("", optional(joined(inner, repeated))[1])
    return f"({inner[0]})*", repeated[1]


def one_or_more(inner):
    return f"({inner[0]})+", joined(inner, any_number(inner))[1]


EXPRESSIONS = st.recursive(
    st.sampled_from("abc").map(lambda word: (word, {(word,): 1})),
    lambda inner: st.one_of(
        *(st.builds(combine, inner, inner) for combine in (joined, either)),
        *(st.builds(wrap, inner) for wrap in (optional, any_number, one_or_more)),
    ),
    max_leaves=6,
)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(EXPRESSIONS)
def test_random_grammars_give_each_sentence_its_probability(sentences, expression):
    text, probabilities = expression
    not_empty = 1 - probabilities.get((), 0)
    expected = {" ".join(words): share / not_empty for words, share in probabilities.items() if words}
    assert sentences(parse_jsgf(f"public <s> = {text};"), LONGEST) == pytest.approx(expected)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.lists(st.sampled_from([*"ab|()[]*+;", "<s>", "<t>", "<NULL>", "<VOID>", "/2/", "; <t> ="]), max_size=8)
)
def test_any_text_gives_a_sound_graph_or_a_refusal(sentences, pieces):
    try:
        sentences(parse_jsgf(f"public <s> = {' '.join(pieces)};"), longest=2)
    except InputError as error:
        assert error.code == "bad_grammar"  # noqa: PT017


@pytest.mark.parametrize(
    ("text", "accepted"),
    [
        ("go left", True),
        ("go far left stop", True),
        ("stop stop", True),
        ("go", False),
        ("left", False),
        ("", False),
    ],
)
def test_a_graph_accepts_any_run_of_whole_utterances(text, accepted):
    assert parse_jsgf("public <s> = go [far] left | stop;").accepts(text.split()) is accepted
