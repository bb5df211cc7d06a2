"""The parts that several resources' schemas share."""

from datetime import datetime
from typing import Annotated, Any, Generic, Self, TypeVar
from uuid import UUID

from fastapi import Query
from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    ModelWrapValidatorHandler,
    StringConstraints,
    model_validator,
)

from v2t.jobs.tables import Status
from v2t_api.metadata import Labelled
from v2t_models.language.lexicon import MAX_VARIANTS

Item = TypeVar("Item")


def _without_nul(text: str) -> str:
    if "\0" in text:
        raise ValueError("text cannot hold a NUL character")
    return text


STORABLE = AfterValidator(_without_nul)
"""With a limit on length, which makes pydantic refuse lone surrogates, it admits what both databases hold."""

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200), STORABLE]

Pronunciations = Annotated[
    dict[Name, Annotated[list[Name], Field(min_length=1, max_length=MAX_VARIANTS)]],
    Field(max_length=10_000, description='ARPAbet phones for words, such as `{"z": ["Z EH D"]}`.'),
]

Wait = Annotated[float, Query(ge=0, le=60, description="Answer when the job ends, or after so many seconds.")]


class Input(BaseModel):
    """A misspelt field is refused, so that it cannot be silently ignored."""

    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="wrap")
    @classmethod
    def _no_truth_for_a_number(cls, sent: Any, validate: ModelWrapValidatorHandler[Self]) -> Self:
        """pydantic takes `true` for 1. Its strict mode would also refuse the text of a query or a form."""
        taken = validate(sent)
        for name, value in sent.items() if isinstance(sent, dict) else ():
            if _has_lost_a_truth(value, getattr(taken, name, value)):
                raise ValueError(f"`{name}` has true or false where a number is needed")
        return taken


def _has_lost_a_truth(sent: object, taken: Any) -> bool:
    if isinstance(sent, dict) and not isinstance(taken, Input):  # An Input has checked itself.
        field = dict.get if isinstance(taken, dict) else getattr
        return any(_has_lost_a_truth(value, field(taken, name, value)) for name, value in sent.items())
    if isinstance(sent, list):
        return any(map(_has_lost_a_truth, sent, taken))
    return isinstance(sent, bool) and not isinstance(taken, bool)


class Page(BaseModel, Generic[Item]):
    items: list[Item]
    next: str | None = Field(description="The `cursor` of the next page, or null on the last.")


class Record(BaseModel):
    id: UUID
    created_at: datetime


class CaseRecord(Record):
    case_id: UUID
    created_by: UUID


class File(BaseModel):
    name: str | None
    sha256: str
    size_bytes: int


class Cause(BaseModel):
    code: str
    detail: str


class Job(Labelled, CaseRecord):
    status: Status
    progress: float = Field(description="The share done, 0 to 1.")
    error: Cause | None = Field(description="Why the job failed.")
    attempts: int
    started_at: datetime | None
    finished_at: datetime | None
    software_version: str | None = Field(description="The release of v2t that ran the job.")
