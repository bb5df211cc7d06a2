"""What the check of an enrolment finds."""

from dataclasses import dataclass

from v2t_models.results import LeftOut


@dataclass(frozen=True)
class Amount:
    minutes: float
    words: int
    """The subject's."""


@dataclass(frozen=True)
class RecordingCheck:
    name: str
    total: Amount
    usable: Amount


@dataclass(frozen=True)
class UnknownWord:
    word: str
    recordings: tuple[str, ...]
    suggestion: str | None
    """ARPAbet phones, guessed from the spelling."""
    stops_training: bool
    """Whether training needs its pronunciation. If not, it does without the stretches that hold the word."""


@dataclass(frozen=True)
class Discrepancy:
    """A stretch that may show somebody else. It is for a person to look at, and identifies nobody."""

    name: str
    code: str
    """`face_not_chosen` or `looks_different`."""
    detail: str
    start: float
    end: float


@dataclass(frozen=True)
class EnrolmentCheck:
    can_train: bool
    total: Amount
    usable: Amount
    recordings: tuple[RecordingCheck, ...]
    """In the order given."""
    left_out: tuple[LeftOut, ...]
    unknown_words: tuple[UnknownWord, ...]
    scarce_visemes: tuple[str, ...]
    other_people: tuple[Discrepancy, ...]
    advice: tuple[str, ...] = ()
