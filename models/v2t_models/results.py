"""What the lip reader gives back. Plain values only, so `dataclasses.asdict` makes them JSON.

Times are seconds from the clip's first frame. Boxes are (x, y, width, height) in displayed pixels.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

Box = tuple[float, float, float, float]


@dataclass(frozen=True)
class Sighting:
    time: float
    box: Box
    resumed: bool = False
    """Whether the face was out of sight since the sighting before. If not, it moved evenly from there."""


@dataclass(frozen=True)
class FaceTrack:
    """One face, followed by continuity alone. `box` is where it was first seen."""

    box: Box
    start: float
    end: float
    lip_height_px: float
    sightings: tuple[Sighting, ...]


@dataclass(frozen=True)
class Pose:
    """Degrees, all zero for a level face that looks into the camera."""

    yaw: float
    """Positive when it looks towards the picture's right."""
    pitch: float
    """Positive when it looks up."""
    roll: float
    """Positive when it leans clockwise in the picture."""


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
class Measurement:
    """A quantity, such as `lip_height_px`, with the value that it had and the limit that it broke."""

    name: str
    value: float
    limit: float


@dataclass(frozen=True)
class Refusal:
    code: str
    detail: str
    remedy: str = ""
    measured: Measurement | None = None


@dataclass(frozen=True)
class Gap:
    """A stretch that was not read. `reason` is a refusal's code, such as `no_face`."""

    start: float
    end: float
    reason: str
    detail: str = ""
    remedy: str = ""
    measured: Measurement | None = None


@dataclass(frozen=True, order=True)
class ViewMapping:
    """A mapping to the enrolled view, and the pose that it was learned for."""

    source: Literal["rendered", "paired"]
    """The enrolment drawn at that angle, or real footage of it from a second camera."""
    yaw_degrees: float
    pitch_degrees: float


@dataclass(frozen=True)
class Conditions:
    """How well the camera shows the mouth: the typical values where it could be read."""

    lip_height_px: float
    """At rest, in the file's pixels."""
    true_lip_height_px: float
    """The same, in the pixels that would hold all the detail that there is. Enlarging does not raise it.

    It stops at what the reader's own view of the face holds: about 12, with 64 pixels across the eyes.
    """
    pictures_per_second: float
    """Repeats are not counted."""
    noise: float
    """Fine flicker of the upper face between pictures 0.4 s apart, as a share of the face's contrast."""
    turn_degrees: float
    """How far the head is turned or tilted from its pose in the enrolment."""
    face_misfit: float
    """The share of the pattern around the eyes that the model cannot make. It identifies nobody."""
    yaw_degrees: float = 0.0
    """From looking into the camera. Positive towards the picture's right."""
    pitch_degrees: float = 0.0
    """Positive when the face looks up, and negative under a raised camera."""
    mappings: tuple[ViewMapping, ...] = ()
    """Every one through which some of it was read. Empty if it was all read as the enrolled view."""

    @property
    def figures(self) -> tuple[float, ...]:
        """The fields that are numbers, in order."""
        return tuple(vars(self).values())[:-1]


def mappings_in(conditions: Iterable[Conditions | None]) -> tuple[ViewMapping, ...]:
    return tuple(sorted({mapping for each in conditions if each for mapping in each.mappings}))


@dataclass(frozen=True)
class Basis:
    """What a result's error rate and confidences rest on."""

    kind: Literal["simulated", "camera", "none"]
    """Held-out enrolment through simulated cameras, known words from the real camera, or nothing."""
    detail: str
    words: int = 0
    interval: tuple[float, float] | None = None
    """95%, of the expected word error rate."""


@dataclass(frozen=True)
class Sentence:
    text: str
    probability: float


@dataclass(frozen=True)
class NBest:
    """The likeliest readings of one stretch between pauses, best first."""

    start: float
    end: float
    sentences: tuple[Sentence, ...]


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
class Passage:
    """A stretch between pauses that has words, and how far they can be trusted in its own conditions."""

    start: float
    end: float
    words: int
    conditions: Conditions | None
    expected_word_error_rate: float | None
    basis: Basis


@dataclass(frozen=True)
class Reading:
    """The words of a stretch of a clip, or the reason that there are none."""

    words: tuple[Word, ...]
    gaps: tuple[Gap, ...]
    word_lattice: TimedLattice
    viseme_lattice: TimedLattice
    start: float
    end: float
    reason: Refusal | None = None
    expected_word_error_rate: float | None = None
    basis: Basis | None = None
    conditions: Conditions | None = None
    n_best: tuple[NBest, ...] = ()
    passages: tuple[Passage, ...] = ()

    @property
    def duration(self) -> float:
        return round(self.end - self.start, 3)

    @property
    def outcome(self) -> Literal["read", "unreadable"]:
        return "unreadable" if self.reason else "read"

    @property
    def text(self) -> str:
        return " ".join(word.word for word in self.words)


@dataclass(frozen=True)
class LeftOut:
    name: str
    code: str
    detail: str
    start: float | None = None
    end: float | None = None
    """Seconds, if it is only a stretch of the recording."""
