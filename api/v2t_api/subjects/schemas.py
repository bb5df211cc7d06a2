from pydantic import Field

from v2t_api.schemas import CaseRecord, Input, Name


class NewSubject(Input):
    label: Name = Field(description="What the case calls this person.")


class Subject(CaseRecord):
    label: str
