"""Enrolment footage as it is given, and as it is learned from."""

import math
from dataclasses import dataclass

from v2t_models.language.script import Script
from v2t_models.results import FaceTrack
from v2t_models.video.source import Video


@dataclass(frozen=True)
class Recording:
    """Footage of the person, and the transcript of it."""

    video: Video
    script: Script
    name: str
    faces: tuple[FaceTrack, ...] = ()
    """The person's tracks. With none, they must be alone in view."""
    start: float = 0.0
    end: float = math.inf
    """Seconds. Only the footage between them is used, though the script may go beyond them."""


@dataclass(frozen=True)
class Take:
    """A stretch of a recording, in seconds, and all the words that the person says in it."""

    recording: Recording
    words: tuple[str, ...]
    start: float
    end: float

    @property
    def name(self) -> str:
        return self.recording.name


@dataclass(frozen=True)
class LeftOut:
    name: str
    code: str
    detail: str
    start: float | None = None
    end: float | None = None
    """Seconds, if it is only a stretch of the recording."""
