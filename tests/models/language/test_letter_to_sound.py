from concurrent.futures import ThreadPoolExecutor
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from v2t_models.language.letter_to_sound import sounded_out
from v2t_models.language.phones import PHONES


@pytest.mark.parametrize(
    ("word", "phones"),
    [
        ("bruv", "B R AH V"),
        ("blorp", "B L AO R P"),
        ("choitch", "CH OY CH"),
        ("nutshell", "N AH T SH EH L"),
        ("button", "B AH T AH N"),
        ("hurry", "HH ER IY"),
        ("viii", "EY T"),
    ],
)
def test_a_word_is_sounded_out_as_cmudict_would_write_it(word, phones):
    assert " ".join(sounded_out(word)) == phones


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.from_regex(r"[a-z]{1,50}('[a-z]{1,3})?", fullmatch=True))
def test_any_spelling_gives_some_phones(word):
    phones = sounded_out(word)
    assert phones
    assert set(phones) <= set(PHONES)


@pytest.mark.parametrize("word", ["", "two words", "Łódź", "[[a]]", "a" * 61])
def test_only_a_plain_word_is_taken(word):
    with pytest.raises(ValueError, match="not one word"):
        sounded_out(word)


def test_threads_get_what_one_thread_gets():
    words = ["".join(parts) for parts in product("bdfgkl", "aeiou", ["mp", "nch", "sk"], ["ington", "by"])]
    uncached = sounded_out.__wrapped__
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(uncached, words))
    assert together == [uncached(word) for word in words]
