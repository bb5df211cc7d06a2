"""The validation sheet. Plain values only, so `dataclasses.asdict` makes it JSON."""

from dataclasses import dataclass

from v2t_models.results import Conditions


@dataclass(frozen=True)
class Bin:
    """Words whose confidences were alike."""

    words: int
    confidence: float
    right: float


@dataclass(frozen=True)
class Detections:
    """At a confidence of a half."""

    said: int
    found: int
    false_alarms: int


@dataclass(frozen=True)
class Row:
    """What the takes with known words gave in one set of conditions."""

    name: str
    simulated: bool
    conditions: Conditions
    takes: int
    words: int
    seconds: float
    word_error_rate: float
    interval: tuple[float, float]
    calibration_error: float
    reliability: tuple[Bin, ...]
    keyword_miss_rate: float | None
    false_alarms_per_keyword_hour: float | None
    cllr: float | None
    """The cost of the keywords' likelihood ratios: 0 is perfect, and 1 is no better than saying nothing."""
    keywords: dict[str, Detections]
    viseme_confusions: dict[str, dict[str, int]]
    """For each viseme that was said, how often each viseme was read in its place. "" is none."""


@dataclass(frozen=True)
class Sheet:
    method: str
    """In words, for the reader of a report."""
    rows: tuple[Row, ...]
    """Clearest first. Empty if the enrolment was too short to hold any out."""
    word_examples: dict[str, int]
    """How often each word is in the enrolment."""
    viseme_examples: dict[str, int]
    lacking_visemes: tuple[str, ...]
