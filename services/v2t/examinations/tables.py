from uuid import UUID

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from v2t.clips.targets import Target
from v2t.models.tables import ModelJob
from v2t.surveys.tables import OfFace


class Examination(ModelJob):
    __abstract__ = True

    validation_id: Mapped[UUID | None] = mapped_column(ForeignKey("validations.id"), index=True)
    """The operator's word that the footage is from the camera that was validated."""


class OfTarget(OfFace):
    """The columns of a target, as it was asked for."""

    start: Mapped[float | None] = mapped_column("start_seconds")
    end: Mapped[float | None] = mapped_column("end_seconds")

    @property
    def target(self) -> Target:
        return Target(self.clip_id, self.face_id, self.start, self.end)
