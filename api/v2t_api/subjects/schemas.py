from pydantic import Field

from v2t_api.metadata import Labelled, NewLabelled
from v2t_api.schemas import CaseRecord, Input, Name


class NewSubject(NewLabelled, Input):
    label: Name = Field(description="What the case calls this person.")


class Subject(Labelled, CaseRecord):
    label: str
