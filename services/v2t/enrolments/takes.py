"""What an enrolment is made from, checked but not yet stored."""

from dataclasses import dataclass

from v2t.clips.footage import Footage
from v2t.files.service import Draft
from v2t_models.language.script import Script
from v2t_models.transcripts.reading import read_transcript


@dataclass(frozen=True)
class Speech:
    """The fields of a `Transcript`, with the file that it came from."""

    text: str
    words: list[str]
    script: Script
    speakers: list[str]
    speaker: str | None
    ignored: list[str]
    transcript: Draft | None


@dataclass(frozen=True)
class Take:
    footage: Footage
    speech: Speech


def checked_speech(said: str | Draft, speaker: str | None = None, subject_label: str | None = None) -> Speech:
    """From text, or from a transcript file. `speaker` is the subject's label in it."""
    read = read_transcript(said if isinstance(said, str) else said.path.read_bytes(), speaker, subject_label)
    file = None if isinstance(said, str) else said
    return Speech(
        read.text, list(read.words), read.script, list(read.speakers), read.speaker, list(read.ignored), file
    )
