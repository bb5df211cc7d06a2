import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from v2t_models.language.spoken_forms import spoken_forms
from v2t_models.language.text import words_of


def said(text):
    return [" ".join(form) for form in spoken_forms(text)]


@pytest.mark.parametrize(
    "text", ["7", " SEVEN! ", "\uff17", "se\u200bven", "“Séven”", "se\u0301ven", "seven 🔫"]
)
def test_the_way_it_is_typed_makes_no_difference(text):
    assert said(text) == ["seven"]


@pytest.mark.parametrize(
    ("text", "forms"),
    [
        ("O\u2019Brien", "o'brien"),
        ("Straße, Łódź, Ærø", "strasse lodz aero"),
        ("Hawai\u02bbi", "hawaii"),
        ("Stoke-on-Trent", "stoke on trent"),
        ("U.K.'s", "u k's"),
        ("Dr.", "doctor|drive"),
        ("R&B", "r and b"),
        ("x.com", "x dot com"),
        ("0", "zero|oh"),
        ("101", "one hundred and one|one hundred one|one oh one|one zero one|a hundred and one"),
        ("1,500", "one thousand five hundred|a thousand five hundred|fifteen hundred"),
        ("2000000", "two million"),
        ("007", "zero zero seven|oh oh seven|double oh seven|double zero seven"),
        ("555-1234", "five five five one two three four|triple five one two three four"),
        ("21st", "twenty first"),
        ("1980s", "nineteen eighties"),
        ("-5°", "minus five degrees"),
        ("3.5%", "three point five percent"),
        ("1½", "one and a half"),
        ("24/7", "twenty four seven"),
        ("£50", "fifty pounds"),
        ("$1", "one dollar"),
        ("£0.50", "fifty pence"),
        ("€2.5m", "two point five million euros"),
        ("£3.50", "three pounds fifty|three fifty|three pounds and fifty pence"),
        ("10:30", "ten thirty|half past ten"),
        ("12:45", "twelve forty five|quarter to one"),
        ("14:00", "two o'clock|two|fourteen hundred"),
        ("B2", "b two"),
        ("M25", "m twenty five|m two five"),
    ],
)
def test_each_usual_reading_is_a_form(text, forms):
    assert said(text) == forms.split("|")


def test_a_year_is_likeliest_read_as_one():
    assert said("1984")[:2] == ["nineteen eighty four", "one thousand nine hundred and eighty four"]
    assert said("2005")[0] == "two thousand and five"


def test_a_telephone_number_is_read_one_way_throughout():
    assert said("07700 900123")[1:3] == [
        "oh seven seven oh oh nine oh oh one two three",
        "oh double seven double oh nine double oh one two three",
    ]


def test_of_many_readings_the_likeliest_eight_are_kept():
    forms = spoken_forms(", ".join("0" * 12))
    assert [form.count("oh") for form in forms] == [0, 1, 1, 1, 1, 1, 1, 1]


@settings(max_examples=50, deadline=None, derandomize=True)
@given(st.integers(1, 99), st.sampled_from(["Café", "don\u2019t", "well-known", "Łódź", "&"]))
def test_what_enrolment_accepts_is_read_the_same(number, word):
    text = f"{word} {number}"
    assert spoken_forms(text) == (words_of(text),)
