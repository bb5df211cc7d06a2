"""The parts that the schemas of transcriptions, searches and comparisons share."""

from typing import Annotated, Self
from uuid import UUID

from pydantic import BaseModel, Field, model_validator

from v2t.clips.targets import Target
from v2t.examinations.service import Reader
from v2t_api.metadata import NewLabelled
from v2t_api.provenance import Sealed
from v2t_api.schemas import Input, Job, Pronunciations
from v2t_models.limits import MAX_SPAN_SECONDS

MAX_FACES = 1000

Seconds = Annotated[float, Field(ge=0, allow_inf_nan=False)]
InEnrolment = Annotated[bool, Field(description="Whether the same file is in the model's enrolment.")]
EnrolmentWarning = Annotated[str | None, Field(description="If it is, why that flatters the result.")]


class ChosenFace(Input):
    face_id: UUID | None = Field(default=None, description="Needed when several faces are in view at once.")
    face_ids: Annotated[list[UUID], Field(max_length=MAX_FACES)] | None = Field(
        default=None, description="In place of `face_id`, for a subject who has several tracks."
    )

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if self.face_id and self.face_ids:
            raise ValueError("give `face_id` or `face_ids`, not both")
        return self

    @property
    def faces(self) -> tuple[UUID, ...]:
        return (self.face_id,) if self.face_id else tuple(dict.fromkeys(self.face_ids or ()))


class TimeRange(Input):
    start: Seconds | None = Field(
        default=None, lt=MAX_SPAN_SECONDS, description="By default, the first frame."
    )
    end: Seconds | None = Field(default=None, description="By default, and at the latest, the clip's end.")

    @model_validator(mode="after")
    def _runs_forward(self) -> Self:
        if self.end is not None and self.end <= (self.start or 0):
            raise ValueError("`end` must be after `start`")
        return self


class NewTarget(TimeRange, ChosenFace):
    clip_id: UUID

    @property
    def target(self) -> Target:
        return Target(self.clip_id, self.faces, self.start, self.end)


class NewExamination(NewLabelled, Input):
    model_id: UUID = Field(description="A model of the same case. It may still be training.")
    validation_id: UUID | None = Field(
        default=None, description="A validation of this model on the camera that filmed this footage."
    )
    pronunciations: Pronunciations | None = None

    @property
    def reader(self) -> Reader:
        return Reader(self.model_id, self.validation_id, self.pronunciations or {})


class OfFace(BaseModel):
    clip_id: UUID
    face_id: UUID | None = Field(description="Null unless exactly one face was chosen.")
    face_ids: list[UUID]


class AskedTarget(OfFace):
    start: float | None
    end: float | None


class MaybeEnrolled(BaseModel):
    in_enrolment: InEnrolment
    enrolment_warning: EnrolmentWarning


class Examination(Sealed, Job):
    model_id: UUID
    validation_id: UUID | None
