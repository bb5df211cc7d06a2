"""What the lip reader gives back. Plain values only, so `dataclasses.asdict` makes them JSON.

Times are seconds from the clip's first frame. Boxes are (x, y, width, height) in displayed pixels.
"""

from dataclasses import dataclass
from typing import Literal

Box = tuple[float, float, float, float]


@dataclass(frozen=True)
class Sighting:
    time: float
    box: Box


@dataclass(frozen=True)
class FaceTrack:
    """One face, followed by its position alone. `box` is where it was first seen."""

    box: Box
    start: float
    end: float
    lip_height_px: float
    sightings: tuple[Sighting, ...]


@dataclass(frozen=True)
class Alternative:
    word: str
    confidence: float


@dataclass(frozen=True)
class Word:
    word: str
    start: float
    end: float
    confidence: float
    alternatives: tuple[Alternative, ...]


@dataclass(frozen=True)
class Gap:
    """A stretch that was not read. `reason` is a code, such as `no_face`."""

    start: float
    end: float
    reason: str


@dataclass(frozen=True)
class Refusal:
    code: str
    detail: str


@dataclass(frozen=True)
class Node:
    id: int
    time: float


@dataclass(frozen=True)
class Arc:
    """A word or viseme between two nodes. Scores are natural logarithms, unscaled."""

    source: int
    target: int
    label: str
    start: float
    end: float
    posterior: float
    visual_score: float
    language_score: float


@dataclass(frozen=True)
class TimedLattice:
    nodes: tuple[Node, ...] = ()
    arcs: tuple[Arc, ...] = ()


@dataclass(frozen=True)
class Reading:
    """The words of one clip, or the reason that there are none."""

    words: tuple[Word, ...]
    gaps: tuple[Gap, ...]
    word_lattice: TimedLattice
    viseme_lattice: TimedLattice
    duration: float
    reason: Refusal | None = None
    expected_word_error_rate: float | None = None

    @property
    def outcome(self) -> Literal["read", "unreadable"]:
        return "unreadable" if self.reason else "read"

    @property
    def text(self) -> str:
        return " ".join(word.word for word in self.words)
