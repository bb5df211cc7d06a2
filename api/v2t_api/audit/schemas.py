from typing import Any, Literal
from uuid import UUID

from pydantic import BaseModel, Field

from v2t.audit.deeds import Outcome
from v2t.audit.service import Query
from v2t_api.lists import Moment
from v2t_api.schemas import Input, Name


class EntryListing(Input):
    limit: int = Field(default=Query.limit, ge=1, le=1000)
    cursor: str | None = Field(default=None, description="The `next` of the page before.")
    order: Literal["oldest", "newest"] = "oldest"
    after_sequence: int = Field(default=0, ge=0, lt=10**18, description="The last entry that you have.")
    since: Moment | None = None
    before: Moment | None = None
    action: Name | None = None
    actor: Name | None = None
    actor_id: UUID | None = None
    outcome: Outcome | None = None
    record_id: UUID | None = Field(default=None, description="What the entry is chiefly about.")
    mentions: UUID | None = Field(default=None, description="An id that is its record, or is in its details.")

    @property
    def query(self) -> Query:
        return Query(**self.model_dump())


class WholeLogListing(EntryListing):
    case_id: UUID | None = Field(default=None, description="The case may have been erased.")


class Entry(BaseModel):
    """`sha256` is of all the other fields, as JSON in ASCII with sorted keys and no spaces."""

    sequence: int
    at: str = Field(json_schema_extra={"format": "date-time"}, description="In UTC, with six decimals.")
    actor: str
    actor_id: UUID | None
    action: str
    outcome: Outcome
    case_id: UUID | None
    authority: str | None
    record_id: UUID | None
    details: dict[str, Any]
    previous_sha256: str
    sha256: str


class Head(BaseModel):
    sequence: int
    sha256: str
    text: str = Field(description="To keep elsewhere, for `v2t verify --head`.")
