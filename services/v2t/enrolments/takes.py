"""What an enrolment is made from, checked but not yet stored."""

from dataclasses import dataclass

from v2t.clips.footage import Footage
from v2t.files.service import Draft
from v2t_models.errors import InputError
from v2t_models.language.text import words_of
from v2t_models.language.transcript import read_transcript


@dataclass(frozen=True)
class Speech:
    text: str
    words: list[str]
    transcript: Draft | None


@dataclass(frozen=True)
class Take:
    footage: Footage
    speech: Speech


def checked_speech(said: str | Draft) -> Speech:
    """From text, or from a transcript file."""
    text = said if isinstance(said, str) else read_transcript(said.path.read_bytes())
    if "\0" in text:
        raise InputError("bad_text", "The transcript holds a NUL character, so it is not text.")
    return Speech(text, list(words_of(text)), None if isinstance(said, str) else said)
