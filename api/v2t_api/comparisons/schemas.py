from typing import Literal, Self

from pydantic import AliasPath, BaseModel, ConfigDict, Field, model_validator

from v2t.comparisons.service import MAX_PHRASES
from v2t_api.clock_times import Candidate, ClipClock, ClipTiming, Coverage, coverage_on_clock, on_clock
from v2t_api.examinations import AskedTarget, Examination, MaybeEnrolled, NewExamination, NewTarget
from v2t_api.keywords.schemas import Forms, Typed
from v2t_api.provenance import Traced
from v2t_models.spotting.results import Ratio


class NewComparison(NewExamination, NewTarget):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"clip_id": "", "model_id": "", "phrases": ["set blue", "set red"]}]}
    )

    phrases: list[Typed] = Field(min_length=2, max_length=MAX_PHRASES, description="What may have been said.")


class PhraseDetail(BaseModel):
    phrase: str = Field(validation_alias="text")
    forms: Forms


class ComparisonSummary(MaybeEnrolled, AskedTarget, Examination):
    phrases: list[str]
    outcome: Literal["supports", "neither", "cannot_be_told_apart", "unreadable"] | None
    detail: str | None
    supported: str | None = Field(description="The phrase, if the outcome is `supports`.")


class Comparison(Traced, ComparisonSummary):
    candidates: list[Candidate] = Field(description="Likeliest first.")
    ratios: list[Ratio] = Field(description="One for each pair of phrases.")
    coverage: Coverage | None
    phrase_details: list[PhraseDetail]
    pronunciations: dict[str, list[str]]
    clock: ClipClock = Field(validation_alias=AliasPath("clip", "clock"))
    timing: ClipTiming = Field(validation_alias=AliasPath("clip", "timing"))

    @model_validator(mode="after")
    def _add_clock_times(self) -> Self:
        self.candidates = [on_clock(candidate, self.clock) for candidate in self.candidates]
        self.coverage = self.coverage and coverage_on_clock(self.coverage, self.clock)
        return self
