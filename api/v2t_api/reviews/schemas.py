from datetime import datetime
from typing import Annotated, Literal, Self
from uuid import UUID

from fastapi import Query
from pydantic import AfterValidator, BaseModel, Field, StringConstraints, model_validator

from v2t.jobs.tables import Status
from v2t.reviews.service import Verdict
from v2t.reviews.tables import Decision, Scope
from v2t_api.examinations import AskedTarget, ChosenFace, TimeRange
from v2t_api.lists import JobListing
from v2t_api.schemas import STORABLE, CaseRecord, Input, Record

MAX_TEXT, MAX_NOTE = 100_000, 10_000

_NONE_IF_BLANK = AfterValidator(lambda text: text or None)
Text = Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_TEXT), STORABLE]
Note = Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_NOTE), STORABLE, _NONE_IF_BLANK]
Position = Annotated[int, Field(ge=0, lt=2**31, strict=True)]
ResultKind = Literal["transcription", "search", "comparison"]


class NewDecision(Input):
    decision: Decision
    text: Annotated[Text, _NONE_IF_BLANK] | None = Field(
        default=None, description="The words, for `correct`."
    )
    note: Note | None = None

    @model_validator(mode="after")
    def _text_is_a_correction(self) -> Self:
        if (self.decision is Decision.CORRECT) != bool(self.text):
            raise ValueError("`correct` needs `text`, and no other decision takes it")
        return self

    @property
    def verdict(self) -> Verdict:
        return Verdict(**self.model_dump())


class NewHitReview(NewDecision):
    position: Position = Field(description="The hit's place in `hits`, counting from 0.")


class NewReview(NewDecision, TimeRange):
    position: Position | None = Field(
        default=None, description="A word's place in `words`, counting from 0. Or give a range, or neither."
    )

    @model_validator(mode="after")
    def _on_one_thing(self) -> Self:
        if self.position is not None and (self.start, self.end) != (None, None):
            raise ValueError("give `position` or a time range, not both")
        return self


class NewReading(TimeRange, ChosenFace):
    text: Text = Field(min_length=1, description="What you see said, in your own words and marks.")
    note: Note | None = None


class Opinion(CaseRecord):
    reviewer: str
    note: str | None
    supersedes_id: UUID | None
    superseded_by: UUID | None = Field(description="The same person's next on the same thing.")


class Review(Opinion):
    transcription_id: UUID | None
    search_id: UUID | None
    scope: Scope
    position: int | None
    start: float | None
    end: float | None
    decision: Decision
    text: str | None


class Blindness(BaseModel):
    blind: bool = Field(description="Whether the log shows this person given no words for the same bytes.")
    seen_at: datetime | None = Field(description="If not, when they may first have been.")


class Reading(Blindness, AskedTarget, Opinion):
    text: str


class Result(Record):
    kind: ResultKind
    status: Status
    progress: float
    error_code: str | None
    clip_ids: list[UUID] = Field(description="One, or those of a search's targets.")
    created_by: UUID
    created_by_name: str
    finished_at: datetime | None


class ResultListing(JobListing):
    kind: ResultKind | None = None
    clip_id: UUID | None = None


ResultsListed = Annotated[ResultListing, Query()]
