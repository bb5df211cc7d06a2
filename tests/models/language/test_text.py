import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from v2t_models.errors import InputError
from v2t_models.language.text import MAX_CHARACTERS, words_of


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Bin BLUE, at F two... now!", "bin blue at f two now"),
        ("\u201cDon\u2019t,\u201d he said: \u2018it`s Jo\u00b4s\u2019", "don't he said it's jo's"),
        ("well-known \u2013 yes\u2014no\u2026maybe", "well known yes no maybe"),
        ("caf\u00e9 cafe\u0301 \ufb01ne \uff27\uff4f", "cafe cafe fine go"),
        ("\ufeffone\u00a0t\u00adw\u200bo\r\nthree\rfour\u2028five\x1a", "one two three four five"),
        ("\u30b2 \u0439", "\u30b2 \u0439"),
        ("7, 13 or 40; then 99.", "seven thirteen or forty then ninety nine"),
        ("a 21-year-old & 5%", "a twenty one year old and five percent"),
        ("the U.S.A. at 9 a.m.", "the u s a at nine a m"),
    ],
)
def test_typed_text_gives_bare_words(text, expected):
    assert words_of(text) == tuple(expected.split())


NUMERALS = "0 07 100 1984 3.5 .5 -5 1,000 10:30 1/2 5-3 5\u20133 3rd B2 90's \u00bd m\u00b2 \u00a35"
MARKS = "$ @ + and/or example.com [inaudible] (laughs) <unk> *coughs* ___ \ufffd \U0001f600"


@pytest.mark.parametrize("unclear", NUMERALS.split() + MARKS.split())
def test_what_has_no_one_reading_is_refused_by_name(unclear):
    with pytest.raises(InputError, match=r"^Line 2: ") as raised:
        words_of(f"yes\nit was {unclear} then")
    assert raised.value.code == "unclear_text"
    assert unclear.replace("\u2013", "-") in raised.value.detail


@pytest.mark.parametrize(
    ("text", "message"),
    [("DC Smith: where", "speaker"), ("Speaker 1: where", "speaker"), ("1. bin blue", "line number")],
)
def test_labels_are_not_read_as_speech(text, message):
    with pytest.raises(InputError, match=message):
        words_of(text)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "no_words"),
        (" ...\n\ufeff", "no_words"),
        pytest.param("a" * (MAX_CHARACTERS + 1), "text_too_long", id="long"),
    ],
)
def test_nothing_and_too_much_are_refused(text, code):
    with pytest.raises(InputError) as raised:
        words_of(text)
    assert raised.value.code == code


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text(max_size=6))
def test_words_are_read_back_unchanged(text):
    try:
        words = words_of(text)
    except InputError:
        return
    assert words_of(" ".join(words)) == words
