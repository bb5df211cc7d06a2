"""A draft, and the text in which the operator corrects it."""

from dataclasses import dataclass
from html import escape

_DOUBTFUL = 0.6
_NOTICE = (
    "NOTE This is a machine's draft. Listen to the recording and correct every line.\n"
    "It does not tell speakers apart: begin each line with its speaker, as in <v Name>."
)


@dataclass(frozen=True)
class Segment:
    start: float
    end: float
    """Seconds. They are Whisper's own, and may be a second or two out."""
    text: str
    confidence: float
    """The geometric mean of the probabilities that Whisper gives its tokens. It is not calibrated."""


@dataclass(frozen=True)
class Draft:
    segments: tuple[Segment, ...]
    """In order. There are none if the sound holds no speech."""
    model: str
    model_sha256: str
    """Of its weights."""

    def as_webvtt(self) -> str:
        return "\n\n".join(["WEBVTT", _NOTICE, *map(_cue, self.segments)]) + "\n"


def _cue(segment: Segment) -> str:
    note = "NOTE The next line is doubtful.\n\n" if segment.confidence < _DOUBTFUL else ""
    return f"{note}{_stamp(segment.start)} --> {_stamp(segment.end)}\n{escape(segment.text, quote=False)}"


def _stamp(seconds: float) -> str:
    minutes, milliseconds = divmod(round(1000 * seconds), 60_000)
    return f"{minutes // 60:02}:{minutes % 60:02}:{milliseconds / 1000:06.3f}"
