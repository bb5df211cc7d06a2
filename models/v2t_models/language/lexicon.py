"""How words are said: CMUdict, and the caller's own entries."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path

from v2t_models.errors import InputError
from v2t_models.language.phones import PHONES, visemes_of
from v2t_models.language.text import some_of, words_of

Pronunciation = tuple[str, ...]
Lexicon = Mapping[str, tuple[Pronunciation, ...]]
Pronunciations = Mapping[str, Sequence[str]]
"""As callers write them: {"z": ["Z EH D"]}."""

MAX_PHONES = 50
MAX_VARIANTS = 10
_EXAMPLE = '{"z": ["Z EH D"]}'


def lexicon_for(
    words: Iterable[str], pronunciations: Pronunciations | None = None
) -> dict[str, tuple[Pronunciation, ...]]:
    """The pronunciations of exactly `words`, in alphabetical order. A caller's entry replaces CMUdict's.

    Raises `unknown_word`, or `bad_pronunciation` for any supplied entry, used or not.
    """
    supplied = checked(pronunciations or {})
    lexicon = {word: supplied.get(word) or looked_up(word) for word in sorted(set(words))}
    if unknown := [word for word, variants in lexicon.items() if not variants]:
        raise InputError(
            "unknown_word",
            f"The dictionary does not hold {some_of(unknown)}. Correct the spelling, or give the ARPAbet "
            f"phones in `pronunciations`, as in {_EXAMPLE}.",
        )
    return lexicon


def visemes_said(words: Iterable[str], lexicon: Lexicon) -> list[str]:
    """Each word by its first pronunciation."""
    return [viseme for word in words for viseme in visemes_of(lexicon[word][0])]


def dictionary_words() -> Iterable[str]:
    return _cmudict().keys()


def looked_up(word: str) -> tuple[Pronunciation, ...]:
    """CMUdict's variants, or none."""
    return tuple(tuple(phones.split()) for phones in _cmudict().get(word, "").splitlines())


def words_said_as(phones: Pronunciation) -> list[str]:
    return _cmudict_by_sound().get(" ".join(phones), "").split()


@cache
def _cmudict_by_sound() -> dict[str, str]:
    words: dict[str, str] = {}
    for word, variants in _cmudict().items():
        for phones in variants.splitlines():
            words[phones] = f"{words[phones]} {word}" if phones in words else word
    return words


@cache
def _cmudict() -> dict[str, str]:
    """Each word's variants, one a line. Strings load several times faster than tuples would."""
    from pocketsphinx import get_model_path  # Late, so that the API starts without it.

    entries: dict[str, str] = {}
    with Path(get_model_path("en-us/cmudict-en-us.dict")).open(encoding="utf-8") as lines:
        for line in lines:
            head, _, phones = line.partition(" ")
            word = head.partition("(")[0]
            entries[word] = entries.get(word, "") + phones
    return entries


def checked(
    pronunciations: Pronunciations, read: Callable[[str], Sequence[str]] = words_of
) -> dict[str, tuple[Pronunciation, ...]]:
    """Keys that `read` gives as the same word ("Z" and "z") pool their variants."""
    supplied: dict[str, tuple[Pronunciation, ...]] = {}
    for key, entry in pronunciations.items():
        word = _headword(key, read)
        variants = supplied.get(word, ()) + _variants(key, [entry] if isinstance(entry, str) else entry)
        supplied[word] = tuple(dict.fromkeys(variants))
        if len(supplied[word]) > MAX_VARIANTS:
            raise _bad(key, f"has more than {MAX_VARIANTS} variants. Keep those that the subject uses")
    return supplied


def _headword(key: str, read: Callable[[str], Sequence[str]]) -> str:
    try:
        words = read(key)
    except InputError:
        raise _bad(key, "is not for a word. Spell the word in letters") from None
    if len(words) > 1:
        raise _bad(key, f"is for {len(words)} words. Give an entry for each")
    return words[0]


def _variants(key: str, entry: Sequence[str]) -> tuple[Pronunciation, ...]:
    variants = tuple(_phones(key, written) for written in entry)
    if not variants:
        raise _bad(key, f"is empty. Write it as in {_EXAMPLE}")
    one_phone_each = len(variants) > 1 and all(len(phones) == 1 for phones in variants)
    if one_phone_each and any(phones[0][0] not in "AEIOU" for phones in variants):
        raise _bad(key, f"lists single phones. Put the phones of a variant in one string, as in {_EXAMPLE}")
    return variants


def _phones(key: str, written: str) -> Pronunciation:
    phones = tuple(phone.rstrip("012") or phone for phone in written.upper().split())
    if not 1 <= len(phones) <= MAX_PHONES:
        raise _bad(key, f"must have 1 to {MAX_PHONES} phones, as in {_EXAMPLE}")
    for phone in phones:
        if phone not in PHONES:
            raise _bad(key, f"holds {phone[:40]!r}. Use these, with spaces between: {' '.join(PHONES)}")
    return phones


def _bad(key: str, problem: str) -> InputError:
    return InputError("bad_pronunciation", f"The pronunciation of {key[:40]!r} {problem}.")
