import json
from dataclasses import asdict
from itertools import chain, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from v2t_models.errors import InputError
from v2t_models.language.keywords import MAX_KEYWORDS, Keyword, KeywordWord, keywords_of, same_visemes
from v2t_models.language.phones import PHONES, visemes_of

quick = settings(max_examples=200, deadline=None, derandomize=True)


def forms(text, pronunciations=None):
    return keywords_of([text], pronunciations)[0].forms


def said(text, pronunciations=None):
    return [" ".join(word.word for word in form) for form in forms(text, pronunciations)]


def test_each_word_says_where_its_phones_came_from():
    (form,) = forms("A bruv, Z!", {"z": ["z eh1 d"]})
    assert form == (
        KeywordWord("a", ("AH", "EY"), "dictionary"),
        KeywordWord("bruv", ("B R AH V",), "letter_to_sound"),
        KeywordWord("z", ("Z EH D",), "supplied"),
    )
    assert form[0].phones == (("AH",), ("EY",))


def test_only_exact_duplicates_collapse():
    keywords = keywords_of(["7", "SEVEN!", "7", "seven"])
    assert [keyword.text for keyword in keywords] == ["7", "SEVEN!", "seven"]
    assert len({keyword.forms for keyword in keywords}) == 1


def test_unknown_capitals_are_also_spelled_out():
    assert said("ANPR") == ["anpr", "a n p r"]
    assert said("GCHQ's") == ["gchq's", "g c h q's"]
    assert said("Anpr") == said("ANPR", {"anpr": ["AE N P ER"]}) == ["anpr"]
    assert said("BIN") == ["bin"]


@pytest.mark.parametrize(("key", "text"), [("ŁÓDŹ", "lodz"), ("7th", "seventh"), ("0", "0"), ("Dr.", "Dr.")])
def test_a_supplied_key_is_read_as_a_keyword_is(key, text):
    (word,) = forms(text, {key: ["W UW CH"]})[0]
    assert (word.pronunciations, word.source) == (("W UW CH",), "supplied")


def test_a_models_own_entries_neither_block_nor_change_other_keywords():
    assert forms("doctor", {"ж": ["ZH"], "dr": ["D R AY V"]}) == forms("doctor")


@pytest.mark.parametrize(("key", "message"), [("M25", "3 words"), ("?", "not for a word")])
def test_a_supplied_key_must_be_one_spoken_word(key, message):
    with pytest.raises(InputError, match=message) as raised:
        keywords_of(["bin"], {key: ["EH M"]})
    assert raised.value.code == "bad_pronunciation"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        *((text, "no letters or digits") for text in ["", " ", "?!", "&", "🔫", "\u200b"]),
        *((text, "Latin alphabet") for text in ["Москва", "go to 北京"]),
        ("go " * 13, "over 12 words"),
        ("a" * 201, "over 200 characters"),
        ("ab" * 31, "over 60 letters"),
        ("12" * 16, "over 30 words to say"),
        ("a\x00b", "null or broken"),
        ("a\ud800", "null or broken"),
    ],
)
def test_a_bad_keyword_is_named(text, message):
    with pytest.raises(InputError, match=message) as raised:
        keywords_of(["bin", text])
    assert raised.value.code == "bad_keyword"
    assert repr(text[:60]) in raised.value.detail


def test_the_number_of_keywords_is_limited():
    texts = [str(number) for number in range(MAX_KEYWORDS + 1)]
    assert len(keywords_of(texts[:-1] * 2)) == MAX_KEYWORDS
    with pytest.raises(InputError, match=r"'200'.*another search") as raised:
        keywords_of(texts)
    assert raised.value.code == "bad_keyword"


def test_keywords_survive_json():
    (keyword,) = keywords_of(["Łódź 101"])
    assert TypeAdapter(Keyword).validate_json(json.dumps(asdict(keyword))) == keyword


def outcome(text):
    try:
        return forms(text)
    except InputError as error:
        return error.code


@quick
@given(st.text(max_size=12) | st.text("0012359 ,.:/-+()£$%'AZsthkmß½", max_size=20))
def test_any_text_is_refused_or_can_be_said(text):
    found = outcome(text)
    if found != "bad_keyword":
        assert 1 <= len(set(found)) == len(found) <= 8
        assert all(found)
        for word in chain(*found):
            assert word.word.replace("'", "").isalpha()
            assert word.word == word.word.lower()
            assert word.phones
            assert all(phones and set(phones) <= set(PHONES) for phones in word.phones)


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("pat", "mat", True),
        ("pat", "fat", False),
        ("pat", "pats", False),
        ("ice cream", "I scream", True),
        ("0", "owe", True),
    ],
)
def test_same_visemes(first, second, same):
    assert same_visemes(*keywords_of([first, second])) is same


def test_variants_do_not_multiply():
    variants = {"zork": [f"{start} {vowel}" for start in "PFTWK" for vowel in ("AA", "IY")]}
    one, other, longer = keywords_of(["zork " * 12, "zork " * 11 + "me", "zork " * 11 + "meat"], variants)
    assert same_visemes(one, other)
    assert not same_visemes(one, longer)


variants = st.lists(st.sampled_from(["P", "B AA", "AA", "AA M", "M AA P"]), min_size=1, max_size=3)
words = variants.map(lambda written: KeywordWord("x", tuple(written), "supplied"))
invented = st.lists(st.lists(words, min_size=1, max_size=3).map(tuple), min_size=1, max_size=2)


@quick
@given(invented, invented)
def test_same_visemes_agrees_with_listing_every_string(first, second):
    def strings(forms):
        return {visemes_of(chain(*way)) for form in forms for way in product(*(word.phones for word in form))}

    expected = bool(strings(first) & strings(second))
    assert same_visemes(Keyword("", tuple(first)), Keyword("", tuple(second))) is expected
