"""What an enrolment is made from, checked but not yet stored."""

from dataclasses import dataclass

from v2t.clips.footage import Footage
from v2t.enrolments.choices import Choice
from v2t.files.service import Draft
from v2t_models.transcripts.reading import Transcript, read_transcript

Said = str | Draft
"""Text, or a transcript file."""


@dataclass(frozen=True)
class Speech:
    said: Said
    read: Transcript


@dataclass(frozen=True)
class Take:
    footage: Footage
    speech: Speech | None
    """None for a draft."""
    choice: Choice


def checked_speech(said: Said, speaker: str | None, subject_label: str | None) -> Speech:
    """`speaker` is the subject's label in it."""
    source = said if isinstance(said, str) else said.path.read_bytes()
    return Speech(said, read_transcript(source, speaker, subject_label))
