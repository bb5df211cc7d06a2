"""Words and phrases to search for or compare, with every way that each may be said.

Plain values only, so `dataclasses.asdict` makes them JSON.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Literal

from v2t_models.errors import InputError
from v2t_models.language.letter_to_sound import MAX_LETTERS, can_be_sounded_out, sounded_out
from v2t_models.language.lexicon import Lexicon, Pronunciation, Pronunciations, checked, looked_up
from v2t_models.language.phones import visemes_of
from v2t_models.language.spoken_forms import bad_keyword, spoken_forms
from v2t_models.language.text import words_of

MAX_KEYWORDS = 200

Source = Literal["supplied", "dictionary", "letter_to_sound"]


@dataclass(frozen=True)
class KeywordWord:
    word: str
    pronunciations: tuple[str, ...]
    """As callers write them: "Z EH D"."""
    source: Source

    @property
    def phones(self) -> tuple[Pronunciation, ...]:
        return tuple(tuple(written.split()) for written in self.pronunciations)


Form = tuple[KeywordWord, ...]


@dataclass(frozen=True)
class Keyword:
    text: str
    """Exactly as typed."""
    forms: tuple[Form, ...]
    """Each way that it may be spoken, likeliest first. At most 8."""


def keywords_of(texts: Sequence[str], pronunciations: Pronunciations | None = None) -> tuple[Keyword, ...]:
    """A keyword for each different text, in order. Raises `bad_keyword` or `bad_pronunciation`."""
    different = list(dict.fromkeys(texts))
    if len(different) > MAX_KEYWORDS:
        raise InputError(
            "bad_keyword",
            f"There are over {MAX_KEYWORDS} keywords. Put {different[MAX_KEYWORDS][:60]!r} and those after "
            "it in another search.",
        )
    supplied = checked(pronunciations or {}, _spoken_key)
    return tuple(_keyword(text, supplied) for text in different)


def same_visemes(first: Keyword, second: Keyword) -> bool:
    """Whether some way of saying each gives the same string of visemes, wherever its words divide."""
    return any(_look_the_same(one, other) for one, other in product(first.forms, second.forms))


def _spoken_key(key: str) -> Sequence[str]:
    """A key that is all letters means what it does in training, since a model's own entries come here too."""
    return words_of(key) if key.isalpha() else spoken_forms(key)[0]


def _keyword(text: str, supplied: Lexicon) -> Keyword:
    forms = spoken_forms(text, lambda word: bool(supplied.get(word) or looked_up(word)))
    return Keyword(text, tuple(tuple(_word(word, text, supplied) for word in form) for form in forms))


def _word(word: str, text: str, supplied: Lexicon) -> KeywordWord:
    source: Source
    if variants := supplied.get(word):
        source = "supplied"
    elif variants := looked_up(word):
        source = "dictionary"
    elif can_be_sounded_out(word):
        source, variants = "letter_to_sound", (sounded_out(word),)
    else:
        raise bad_keyword(text, f"has a word of over {MAX_LETTERS} letters. Put spaces between its parts")
    return KeywordWord(word, tuple(" ".join(phones) for phones in variants), source)


_Place = tuple[int, tuple[str, ...]]
"""How many words of a form are begun, and the visemes that are left of the last."""


def _look_the_same(first: Form, second: Form) -> bool:
    """Walks both forms a viseme at a time. Each pair of places is met once, so variants do not multiply."""
    pairs: set[tuple[_Place, _Place]] = {((0, ()), (0, ()))}
    seen: set[tuple[_Place, _Place]] = set()
    while pairs:
        seen |= pairs
        pairs = {
            (one, other)
            for here, there in pairs
            for (viseme, one), (its_match, other) in product(_steps(first, here), _steps(second, there))
            if viseme == its_match
        } - seen
    return ((len(first), ()), (len(second), ())) in seen


def _steps(form: Form, place: _Place) -> Iterator[tuple[str, _Place]]:
    """Each viseme that may come next, and the place after it."""
    begun, left = place
    if left:
        yield left[0], (begun, left[1:])
    elif begun < len(form):
        for visemes in map(visemes_of, form[begun].phones):
            yield visemes[0], (begun + 1, visemes[1:])
