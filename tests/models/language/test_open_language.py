import pytest

from v2t_models.errors import InputError
from v2t_models.language.english import WORDS, general_english
from v2t_models.language.open_language import Hints, language_of, open_language


def test_general_english_knows_common_words_and_pairs():
    english = general_english()
    assert len(english.unigram) == WORDS
    assert sum(english.unigram.values()) == pytest.approx(1)
    assert english.unigram["the"] > 10 * english.unigram["money"]
    assert english.direct["thank"]["you"] > 0.5
    assert all(sum(followers.values()) < 1 for followers in english.direct.values())


def test_hints_are_read_as_people_type_them():
    hints = language_of(None, ["Café", "cafe", "New  York"], "\ufeffAsk J. Smith. Go!\r\n\r\nat 9")
    assert hints == Hints((("cafe",), ("new", "york")), (("ask", "j", "smith"), ("go",), ("at", "nine")))


def test_unclear_hints_are_refused_with_their_line():
    with pytest.raises(InputError, match=r"Line 2.*1984"):
        language_of(None, None, "it was\nin 1984")


def test_every_source_adds_its_words():
    graph = open_language((("zebra",),), Hints((("bamboo",),), (("walrus",),)))
    assert {"zebra", "bamboo", "walrus", "the"} <= graph.vocabulary
