"""What a transcript says was said, by the subject and by others, as the alignment needs it."""

from collections.abc import Iterable
from dataclasses import dataclass

Reading = tuple[str, ...]
"""Bare lower-case words."""
Token = tuple[Reading, ...]
"""The ways in which one written item may have been spoken, likeliest first: one for a word, several for a
numeral such as "1905", and none for speech whose words are not known, such as "[inaudible]"."""

UNKNOWN_SPEECH: Token = ()


@dataclass(frozen=True)
class Turn:
    """One speaker's line, cue or interval."""

    tokens: tuple[Token, ...]
    is_subject: bool = True
    start: float | None = None
    end: float | None = None
    """Seconds into the recording, where the transcript gives them. They may be rough, or wrong."""


Script = tuple[Turn, ...]


def plain_script(words: Iterable[str]) -> Script:
    return (Turn(tuple(((word,),) for word in words)),)


def subject_words(script: Script) -> tuple[str, ...]:
    """In their likeliest readings."""
    tokens = (token for turn in script if turn.is_subject for token in turn.tokens if token)
    return tuple(word for token in tokens for word in token[0])
