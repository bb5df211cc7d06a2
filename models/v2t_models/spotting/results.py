"""What searches and comparisons give back. Plain values only, in seconds from the clip's first frame."""

from dataclasses import dataclass
from typing import Literal

from v2t_models.results import Basis, Conditions, Gap, Refusal

Method = Literal["hmm", "boosted", "combined"]

DEFAULT_METHOD: Method = "hmm"
DEFAULT_MIN_CONFIDENCE = 0.01


@dataclass(frozen=True)
class Hit:
    keyword: str
    """As the caller typed it."""
    start: float
    end: float
    confidence: float
    likelihood_ratio: float
    """How many times likelier these lips are if the keyword was said than if something else was."""


@dataclass(frozen=True)
class Coverage:
    """`seconds_searched` and `seconds_unreadable` add up to the time from `start` to `end`."""

    start: float
    end: float
    seconds_searched: float
    seconds_unreadable: float
    gaps: tuple[Gap, ...]
    reason: Refusal | None
    """Why none of it could be searched."""
    conditions: Conditions | None
    basis: Basis | None
    expected_miss_rate: float | None
    """Of enrolled words, at a confidence of a half, in conditions like these and by this method."""


@dataclass(frozen=True)
class Found:
    hits: tuple[Hit, ...]
    """Best first."""
    coverage: Coverage
    method: Method = DEFAULT_METHOD
    left_to_hmm: tuple[str, ...] = ()
    """Under `combined`, the keywords with a word that has too few examples for a classifier."""


@dataclass(frozen=True)
class Candidate:
    phrase: str
    """As the caller typed it."""
    start: float
    end: float
    """Where in the stretch it fits best."""
    against_neither: float
    """The likelihood ratio of this phrase to speech that is none of the phrases."""


@dataclass(frozen=True)
class Ratio:
    """The likelihood ratio of `phrase` to `against`. It is 1 or more."""

    phrase: str
    against: str
    likelihood_ratio: float
    same_visemes: bool


@dataclass(frozen=True)
class Comparison:
    outcome: Literal["supports", "neither", "cannot_be_told_apart", "unreadable"]
    detail: str
    supported: str | None
    """The phrase, if the outcome is `supports`."""
    candidates: tuple[Candidate, ...]
    """Likeliest first. Empty if unreadable."""
    ratios: tuple[Ratio, ...]
    """One for each pair."""
    coverage: Coverage
