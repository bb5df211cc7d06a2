from typing import Annotated
from uuid import UUID

from pydantic import AliasPath, Field, StringConstraints

from v2t_api.metadata import Labelled, NewLabelled
from v2t_api.schemas import STORABLE, CaseRecord, Input, Name, Record

Authority = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=10_000), STORABLE
]


class NewCase(NewLabelled, Input):
    reference: Name = Field(description="The organisation's own name or number for the case.")
    authority: Authority = Field(description="The legal basis for the work.")


class Case(Labelled, Record):
    created_by: UUID
    reference: str
    authority: str


class NewMember(Input):
    name: Name = Field(description="The user's name, as their `/v1/me` shows it.")


class Member(CaseRecord):
    user_id: UUID
    name: str = Field(validation_alias=AliasPath("user", "name"))
