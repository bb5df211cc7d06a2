from uuid import UUID

from pydantic import BaseModel, Field

from v2t_api.schemas import Job
from v2t_models.results import Box


class Face(BaseModel):
    id: UUID
    box: Box = Field(description="Where the face is first seen: x, y, width, height in displayed pixels.")
    start: float
    end: float
    lip_height_px: float


class Survey(Job):
    clip_id: UUID
    items: list[Face] = Field(validation_alias="faces")
    next: None = Field(default=None, description="A survey is always one page.")
