"""Other words with the same string of visemes as a word."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import islice

from v2t_models.language.english import word_frequencies
from v2t_models.language.keywords import KeywordWord
from v2t_models.language.letter_to_sound import can_be_sounded_out, sounded_out
from v2t_models.language.lexicon import looked_up, words_said_as
from v2t_models.language.phones import visemes_of

COMMON_WORDS = 20_000


def common_look_alikes(word: KeywordWord) -> set[str]:
    return {other for look in _looks(word) for other in _common_words().get(look, ())} - {word.word}


def look_alikes_among(word: KeywordWord, others: Iterable[str]) -> set[str]:
    """`others` are taken as the dictionary says them, or else as they are spelled."""
    looks = _looks(word)
    return {other for other in others if not looks.isdisjoint(_usual_looks(other))} - {word.word}


def homophones(word: KeywordWord) -> set[str]:
    """From the whole dictionary, so with other spellings of names."""
    alike = {other for phones in word.phones for other in words_said_as(phones)}
    return (alike & word_frequencies().keys()) - {word.word}


def _looks(word: KeywordWord) -> set[tuple[str, ...]]:
    return set(map(visemes_of, word.phones))


@lru_cache(maxsize=COMMON_WORDS)
def _usual_looks(word: str) -> tuple[tuple[str, ...], ...]:
    variants = looked_up(word) or ([sounded_out(word)] if can_be_sounded_out(word) else [])
    return tuple(map(visemes_of, variants))


@cache
def _common_words() -> dict[tuple[str, ...], list[str]]:
    by_look = defaultdict(list)
    for word in islice(word_frequencies(), COMMON_WORDS):
        for phones in looked_up(word):
            by_look[visemes_of(phones)].append(word)
    return dict(by_look)
