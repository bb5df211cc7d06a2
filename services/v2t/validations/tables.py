from typing import Any
from uuid import UUID

from sqlalchemy import JSON, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from v2t.clips.tables import Clip
from v2t.database import Base
from v2t.files.tables import File
from v2t.models.tables import ModelJob
from v2t.surveys.tables import OfFace


class ValidationClip(OfFace, Base):
    __tablename__ = "validation_clips"

    validation_id: Mapped[UUID] = mapped_column(ForeignKey("validations.id"), primary_key=True)
    position: Mapped[int] = mapped_column(primary_key=True)
    text: Mapped[str]
    words: Mapped[list[str]] = mapped_column(JSON)

    clip: Mapped[Clip] = relationship(lazy="joined")


class Validation(ModelJob):
    __tablename__ = "validations"
    __mapper_args__ = {"polymorphic_identity": "validation"}  # noqa: RUF012

    id: Mapped[UUID] = mapped_column(ForeignKey("jobs.id"), primary_key=True, sort_order=-2)
    camera: Mapped[str]
    file_id: Mapped[UUID | None] = mapped_column(ForeignKey("files.id"), index=True)
    row: Mapped[dict[str, Any] | None] = mapped_column("sheet_row", JSON(none_as_null=True), deferred=True)

    clips: Mapped[list[ValidationClip]] = relationship(order_by=ValidationClip.position)
    file: Mapped[File | None] = relationship(lazy="joined")
    """The rung: what later jobs need to measure themselves on this camera."""
