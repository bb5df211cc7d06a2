from typing import Annotated
from uuid import UUID

from pydantic import BaseModel, Field, computed_field

from v2t_api.examinations import TimeRange
from v2t_api.metadata import NewLabelled
from v2t_api.schemas import Job
from v2t_models.results import Box, Pose, Refusal

Pixels = Annotated[float, Field(ge=-100_000, le=100_000)]


class NewBox(NewLabelled, TimeRange):
    box: tuple[Pixels, Pixels, Pixels, Pixels] = Field(
        description="Around the face at `start`: x, y, width, height in displayed pixels."
    )


class Face(BaseModel):
    id: UUID
    box: Box = Field(description="Where the face is first seen: x, y, width, height in displayed pixels.")
    start: float
    end: float
    lip_height_px: float
    pose: Pose | None
    readable: bool = Field(description="Whether most of it looks readable, judged with no model.")
    reason: Refusal | None = Field(description="Why it does not.")
    thumbnail_time: float | None

    @computed_field(description="The path of a JPEG of its clearest moment. It needs the key too.")  # type: ignore[prop-decorator]
    @property
    def thumbnail_url(self) -> str:
        return f"/v1/faces/{self.id}/thumbnail"


class Survey(Job):
    clip_id: UUID
    box: Box | None = Field(description="The box that was drawn, or null for the survey of the whole clip.")
    start: float | None
    end: float | None
    items: list[Face] = Field(validation_alias="faces")
    next: None = Field(default=None, description="A survey is always one page.")
