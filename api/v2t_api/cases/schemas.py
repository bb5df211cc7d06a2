from datetime import date, datetime
from typing import Annotated
from uuid import UUID

from pydantic import AliasPath, BaseModel, Field, StringConstraints

from v2t_api.cases.dates import LastDay
from v2t_api.metadata import Labelled, NewLabelled
from v2t_api.schemas import STORABLE, CaseRecord, Input, Name, Record

Grounds = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=10_000), STORABLE]


class NewCase(NewLabelled, Input):
    reference: Name = Field(description="The organisation's own name or number for the case.")
    authority: Grounds = Field(description="The legal basis for the work.")
    retain_until: LastDay = None


class Retention(Input):
    retain_until: LastDay


class NewHold(Input):
    reason: Grounds


class Hold(BaseModel):
    reason: str
    placed_at: datetime
    placed_by: UUID


class Case(Labelled, Record):
    created_by: UUID
    reference: str
    authority: str
    retain_until: date | None
    retention_due: bool = Field(description="Whether that day has passed, in UTC.")
    hold: Hold | None


class NewMember(Input):
    name: Name = Field(description="The user's name, as their `/v1/me` shows it.")


class Member(CaseRecord):
    user_id: UUID
    name: str = Field(validation_alias=AliasPath("user", "name"))
