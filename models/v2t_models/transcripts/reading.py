"""A transcript to its script. These are the steps."""

import re
from dataclasses import dataclass

from v2t_models.errors import InputError
from v2t_models.language.script import Script, Turn, subject_words
from v2t_models.language.text import some_of
from v2t_models.transcripts.formats import record_of
from v2t_models.transcripts.record import Record
from v2t_models.transcripts.subject import subject_of
from v2t_models.transcripts.tokens import tokens_of

MAX_NUMERALS = 50_000
"""Spelling one out costs a hundred times as much as reading a word."""


@dataclass(frozen=True)
class Transcript:
    text: str
    """All of it, as plain text."""
    script: Script
    speakers: tuple[str, ...]
    """Every label, in order of appearance."""
    speaker: str | None
    """The label that was taken for the subject's."""
    ignored: tuple[str, ...]
    """Titles, page numbers, tiers and the like that were not taken as speech."""

    @property
    def words(self) -> tuple[str, ...]:
        return subject_words(self.script)


def read_transcript(
    source: bytes | str, speaker: str | None = None, subject_label: str | None = None
) -> Transcript:
    """From a file's bytes, or from typed text.

    `speaker` must match one of its labels, if it has any. `subject_label` is used if it does.
    """
    text, record = record_of(source)
    _check_numerals(record)
    speakers = tuple(dict.fromkeys(passage.speaker for passage in record.passages if passage.speaker))
    chosen = subject_of(record, speakers, speaker, subject_label)
    transcript = Transcript(text, _script(record, chosen), speakers, chosen, record.ignored)
    if not transcript.words:
        raise _no_words(transcript)
    return transcript


def _check_numerals(record: Record) -> None:
    if sum(len(re.findall(r"\d{1,6}", passage.text)) for passage in record.passages) > MAX_NUMERALS:
        raise InputError("text_too_long", f"The text holds over {MAX_NUMERALS:,} numerals. Split it up.")


def _script(record: Record, subject: str | None) -> Script:
    return tuple(
        Turn(
            tokens, not passage.is_doubtful and subject in (None, passage.speaker), passage.start, passage.end
        )
        for passage in record.passages
        if (tokens := tokens_of(passage.text))
    )


def _no_words(transcript: Transcript) -> InputError:
    whose = f" of {transcript.speaker!r}" if transcript.speaker else ""
    ignored = (
        f" These were not taken as speech: {some_of(transcript.ignored, 5)}." if transcript.ignored else ""
    )
    return InputError(
        "no_words", f"The text holds no words{whose}.{ignored} Give the words that were spoken."
    )
