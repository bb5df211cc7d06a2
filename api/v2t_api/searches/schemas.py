from dataclasses import dataclass
from typing import Self
from uuid import UUID

from pydantic import ConfigDict, Field, model_validator

from v2t_api.clock_times import ClipClock, ClipTiming, Coverage, Span, coverage_on_clock
from v2t_api.examinations import (
    AskedTarget,
    EnrolmentWarning,
    Examination,
    InEnrolment,
    NewExamination,
    NewTarget,
)
from v2t_api.keywords.schemas import KeywordDetail, Keywords
from v2t_api.provenance import Traced
from v2t_models.limits import MAX_TARGETS
from v2t_models.spotting.results import DEFAULT_METHOD, DEFAULT_MIN_CONFIDENCE, Method


class NewSearch(NewExamination):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"model_id": "", "targets": [{"clip_id": ""}], "keywords": ["blue"]}]}
    )

    targets: list[NewTarget] = Field(min_length=1, max_length=MAX_TARGETS)
    keywords: Keywords
    min_confidence: float | None = Field(
        default=None,
        ge=0,
        le=1,
        allow_inf_nan=False,
        description=f"Hits below this are left out. By default, {DEFAULT_MIN_CONFIDENCE}.",
    )
    method: Method | None = Field(
        default=None,
        description=f"The HMMs, the keywords' boosted classifiers, or both. By default, `{DEFAULT_METHOD}`.",
    )


class Hit(Span):
    clip_id: UUID
    face_id: UUID | None = Field(description="The chosen track that it is on, if any was chosen.")
    keyword: str = Field(description="As it was typed.")
    confidence: float
    likelihood_ratio: float = Field(
        description="How many times likelier these lips are if the keyword was said than if it was not."
    )


@dataclass(frozen=True)
class TargetCoverage(Coverage):
    """`seconds_searched` and `seconds_unreadable` add up to the time from `start` to `end`."""

    clip_id: UUID
    face_id: UUID | None
    face_ids: list[UUID]
    clock: ClipClock
    timing: ClipTiming
    in_enrolment: InEnrolment
    enrolment_warning: EnrolmentWarning


class SearchSummary(Examination):
    keywords: list[str]
    min_confidence: float
    method: Method
    left_to_hmm: list[str] = Field(
        description="Once a `combined` search has succeeded, the keywords with a word that has no classifier."
    )
    hit_count: int | None = Field(description="Null unless the search has succeeded.")
    note: str = Field(description="What the hits, or the lack of them, do and do not show.")


class Search(Traced, SearchSummary):
    hits: list[Hit] = Field(description="All of them, best first.")
    coverage: list[TargetCoverage] = Field(description="One for each target, once the search has succeeded.")
    targets: list[AskedTarget]
    keyword_details: list[KeywordDetail]
    pronunciations: dict[str, list[str]]

    @model_validator(mode="after")
    def _add_clock_times(self) -> Self:
        clocks = {each.clip_id: each.clock for each in self.coverage}
        for hit in self.hits:
            hit.set_clock_times(clocks.get(hit.clip_id))
        self.coverage = [coverage_on_clock(each, each.clock) for each in self.coverage]
        return self
