from dataclasses import astuple
from uuid import UUID

from sqlalchemy import ForeignKey, false
from sqlalchemy.orm import Mapped, mapped_column

from v2t.clips.targets import Target
from v2t.models.tables import ModelJob
from v2t.surveys.tables import OfFace, OfRange

_ENROLMENT_WARNING = (
    "This same file is in the model's enrolment, so the model was given its words to learn from. The result "
    "flatters the model: it may only repeat the enrolment's text, and its confidences and error rates do "
    "not apply. For an independent reading, withdraw that enrolment and train another model."
)


class Examination(ModelJob):
    __abstract__ = True

    validation_id: Mapped[UUID | None] = mapped_column(ForeignKey("validations.id"), index=True)
    """The operator's word that the footage is from the camera that was validated."""


class OfTarget(OfFace, OfRange):
    """The columns of a target, as it was asked for."""

    @property
    def target(self) -> Target:
        return Target(self.clip_id, self.face_ids, self.start, self.end)

    @target.setter
    def target(self, target: Target) -> None:
        self.clip_id, self.face_ids, self.start, self.end = astuple(target)


class Numbered:
    """The columns of a stretch of a result."""

    start: Mapped[float] = mapped_column("start_seconds")
    end: Mapped[float] = mapped_column("end_seconds")
    first_frame: Mapped[int | None]
    last_frame: Mapped[int | None]


class MaybeEnrolled:
    """The column of a row that is about one clip and one model."""

    in_enrolment: Mapped[bool] = mapped_column(server_default=false())

    @property
    def enrolment_warning(self) -> str | None:
        return _ENROLMENT_WARNING if self.in_enrolment else None
