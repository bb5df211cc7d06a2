"""What a transcription, a search or a comparison found, in the one shape that every format writes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from pydantic import TypeAdapter

from v2t.clips.tables import Clip
from v2t.comparisons.tables import Comparison
from v2t.exports.bands import band_of, flagged, marked, percent
from v2t.searches.tables import Search, SearchTarget
from v2t.transcriptions.tables import Transcription
from v2t_models.results import Basis, Conditions, Gap, Refusal

Examined = Transcription | Search | Comparison


@dataclass(frozen=True)
class Reach:
    """A stretch that was examined, and how far it could be read."""

    start: float
    end: float
    gaps: tuple[Gap, ...]
    reason: Refusal | None
    """Why none of it could be read."""
    conditions: Conditions | None
    basis: Basis | None
    expected_word_error_rate: float | None = None
    expected_miss_rate: float | None = None

    @property
    def seconds_unread(self) -> float:
        return self.end - self.start if self.reason else sum(gap.end - gap.start for gap in self.gaps)

    @property
    def unread(self) -> tuple[Gap, ...]:
        """The gaps. A refusal with none, as where no speech was found, is one gap from end to end."""
        if self.reason and not self.gaps:
            return (Gap(self.start, self.end, self.reason.code, self.reason.detail, self.reason.remedy),)
        return self.gaps


@dataclass(frozen=True)
class Look:
    """One target of the job."""

    clip: Clip
    face_ids: tuple[UUID, ...]
    enrolment_warning: str | None
    reach: Reach


@dataclass(frozen=True)
class Mark:
    """A word, or a keyword's hit."""

    position: int
    clip_id: UUID
    text: str
    start: float
    end: float
    first_frame: int | None
    last_frame: int | None
    confidence: float
    alternatives: Sequence[dict[str, Any]] = ()
    likelihood_ratio: float | None = None
    """Only a hit has one."""
    face_id: UUID | None = None
    is_disputed: bool = False

    @property
    def middle(self) -> float:
        return (self.start + self.end) / 2

    @property
    def shown(self) -> str:
        """Bare only if it is a sure word that nobody disputes. A hit is only ever a place to look."""
        if self.is_disputed or self.likelihood_ratio is not None:
            return flagged(self.text, self.confidence, ", disputed" * self.is_disputed)
        return marked(self.text, self.confidence)

    @property
    def strength(self) -> str:
        return f"{percent(self.confidence)} {band_of(self.confidence)}"

    @property
    def rivals(self) -> str:
        return ", ".join(f"{each['word']} {percent(each['confidence'])}" for each in self.alternatives)


_REACH = TypeAdapter(Reach)
_PLACE = "start", "end", "first_frame", "last_frame", "confidence"


def looks_of(job: Examined) -> tuple[Look, ...]:
    rows = job.targets if isinstance(job, Search) else [job]
    return tuple(Look(row.clip, row.face_ids, row.enrolment_warning, _reach_of(row)) for row in rows)


def marks_of(job: Examined) -> tuple[Mark, ...]:
    """Words in order of time, or hits from the best down."""
    if isinstance(job, Transcription):
        return tuple(
            Mark(row.position, job.clip_id, row.word, **_values(row, *_PLACE, "alternatives"))
            for row in job.words
        )
    return tuple(
        Mark(row.position, row.clip_id, row.keyword, **_values(row, *_PLACE, "likelihood_ratio", "face_id"))
        for row in (job.hits if isinstance(job, Search) else ())
    )


def _reach_of(row: Transcription | SearchTarget | Comparison) -> Reach:
    if not isinstance(row, Transcription):
        return _REACH.validate_python(row.coverage)
    start = row.start or 0
    fields = _values(row, "gaps", "reason", "conditions", "basis", "expected_word_error_rate")
    return _REACH.validate_python(fields | {"start": start, "end": start + (row.duration or 0)})


def _values(row: object, *names: str) -> dict[str, Any]:
    return {name: getattr(row, name) for name in names}
