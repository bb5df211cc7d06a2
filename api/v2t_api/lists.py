"""The query of a list: its page, its order and its filters."""

import re
from typing import Annotated, Literal
from uuid import UUID

from fastapi import Query
from pydantic import AwareDatetime, BeforeValidator, Field

from v2t.jobs.tables import Status
from v2t.paging import Paging
from v2t_api.schemas import STORABLE, Input, Name


def _written_out(value: object) -> object:
    """pydantic would take a number, such as `2027` or `20270314`, for seconds since 1970."""
    if isinstance(value, str) and not re.match(r"\d{4}-", value):
        raise ValueError("write a date and time, such as 2027-03-14T21:05:09Z")
    return value


Moment = Annotated[
    AwareDatetime,
    Field(gt="1970-01-01T00:00:00Z", lt="9999-01-01T00:00:00Z", description="With its offset."),
    BeforeValidator(_written_out),
]


class Paged(Input):
    """A field that a subclass adds is a filter on the column of its name."""

    limit: int = Field(default=Paging.limit, ge=1, le=1000)
    cursor: str | None = Field(default=None, description="The `next` of the page before.")
    order: Literal["oldest", "newest"] = "oldest"
    created_after: Moment | None = None
    created_before: Moment | None = None

    @property
    def paging(self) -> Paging:
        given = self.model_dump(exclude_none=True, exclude={"order"})
        own = {name: given.pop(name) for name in Paging.__dataclass_fields__ if name in given}
        return Paging(**own, newest_first=self.order == "newest", equal=given)


class Listing(Paged):
    created_by: UUID | None = None


class LabelledListing(Listing):
    metadata: Annotated[str, Field(pattern=r"^[A-Za-z0-9_.:/ -]+=", max_length=1000), STORABLE] | None = (
        Field(default=None, description="`NAME=VALUE`: those whose metadata has that string or whole number.")
    )


class CaseListing(LabelledListing):
    reference: Name | None = None
    retention_due: bool | None = Field(default=None, description="Whether `retain_until` has passed.")
    on_hold: bool | None = None


class ClipListing(LabelledListing):
    sha256: str | None = Field(default=None, pattern="^[0-9a-f]{64}$")


class JobListing(LabelledListing):
    status: Status | None = None


class ExaminationListing(JobListing):
    model_id: UUID | None = None
    clip_id: UUID | None = None


Listed = Annotated[Listing, Query()]
LabelledListed = Annotated[LabelledListing, Query()]
CasesListed = Annotated[CaseListing, Query()]
ClipsListed = Annotated[ClipListing, Query()]
JobsListed = Annotated[JobListing, Query()]
ExaminationsListed = Annotated[ExaminationListing, Query()]
