"""The parts that the schemas of transcriptions, searches and comparisons share."""

from typing import Annotated, Self
from uuid import UUID

from pydantic import BaseModel, Field, model_validator

from v2t.clips.targets import Target
from v2t.examinations.service import Reader
from v2t_api.schemas import Input, Job, Pronunciations
from v2t_models.limits import MAX_SPAN_SECONDS

Seconds = Annotated[float, Field(ge=0, allow_inf_nan=False)]
InEnrolment = Annotated[bool, Field(description="Whether the same file is in the model's enrolment.")]
EnrolmentWarning = Annotated[str | None, Field(description="If it is, why that flatters the result.")]


class ChosenFace(Input):
    clip_id: UUID
    face_id: UUID | None = Field(default=None, description="Needed when several faces are in view at once.")


class NewTarget(ChosenFace):
    start: Seconds | None = Field(
        default=None, lt=MAX_SPAN_SECONDS, description="By default, the first frame."
    )
    end: Seconds | None = Field(default=None, description="By default, and at the latest, the clip's end.")

    @model_validator(mode="after")
    def _runs_forward(self) -> Self:
        if self.end is not None and self.end <= (self.start or 0):
            raise ValueError("`end` must be after `start`")
        return self

    @property
    def target(self) -> Target:
        return Target(self.clip_id, self.face_id, self.start, self.end)


class NewExamination(Input):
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
    face_id: UUID | None


class AskedTarget(OfFace):
    start: float | None
    end: float | None


class MaybeEnrolled(BaseModel):
    in_enrolment: InEnrolment
    enrolment_warning: EnrolmentWarning


class Examination(Job):
    model_id: UUID
    validation_id: UUID | None
