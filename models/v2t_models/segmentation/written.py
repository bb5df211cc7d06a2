"""A script as one list of items, with the ways in which each may sound."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from v2t_models.language.english import word_frequencies
from v2t_models.language.lexicon import Lexicon, Pronunciation, Pronunciations, checked, looked_up
from v2t_models.language.script import Script, Token, Turn

_COMMON_WORDS = 1000
_BRITISH = {"z": ("Z", "EH", "D"), "h": ("HH", "EY", "CH")}
_SILENT_R = re.compile(r" R\b(?! [AEIOU])")


@dataclass(frozen=True)
class Item:
    """One token of the script."""

    readings: Token
    """Those that can be pronounced."""
    unknown: tuple[str, ...]
    """Its words that have no pronunciation."""
    number: int
    """Of its turn."""
    turn: Turn


def items_of(script: Script, pronunciations: Pronunciations | None) -> tuple[list[Item], Lexicon]:
    """The lexicon is for listening: it adds common words as rivals, and British variants to CMUdict's."""
    supplied = checked(pronunciations or {})
    words = {word for turn in script for token in turn.tokens for reading in token for word in reading}
    words.update(islice(word_frequencies(), _COMMON_WORDS))
    lexicon = {word: said for word in sorted(words) if (said := supplied.get(word) or _accented(word))}
    items = [
        Item(
            tuple(reading for reading in token if all(word in lexicon for word in reading)),
            tuple(word for reading in token[:1] for word in reading if word not in lexicon),
            number,
            turn,
        )
        for number, turn in enumerate(script)
        for token in turn.tokens
    ]
    return items, lexicon


def unknown_words(items: Sequence[Item]) -> list[str]:
    return [word for item in items if not item.readings for word in item.unknown]


def _accented(word: str) -> tuple[Pronunciation, ...]:
    american = looked_up(word)
    british = [tuple(_SILENT_R.sub("", " ".join(said)).split()) for said in american]
    return tuple(dict.fromkeys([*american, *british, *([_BRITISH[word]] if word in _BRITISH else [])]))
