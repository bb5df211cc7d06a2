from typing import Any
from uuid import UUID

from sqlalchemy import JSON, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from v2t.clips.tables import Clip
from v2t.database import Record
from v2t.jobs.tables import Job


class Face(Record):
    """One face track. It says where a face is, never whose it is."""

    __tablename__ = "faces"

    survey_id: Mapped[UUID] = mapped_column(ForeignKey("surveys.id"), index=True)
    position: Mapped[int]
    box: Mapped[list[float]] = mapped_column(JSON)
    start: Mapped[float] = mapped_column("start_seconds")
    end: Mapped[float] = mapped_column("end_seconds")
    lip_height_px: Mapped[float]
    sightings: Mapped[list[dict[str, Any]]] = mapped_column(JSON, deferred=True)


class OfFace:
    """The columns of a row that is about one face in a clip."""

    clip_id: Mapped[UUID] = mapped_column(ForeignKey("clips.id"), index=True)
    face_id: Mapped[UUID | None] = mapped_column(ForeignKey("faces.id"), index=True)
    """Null for the only face in view."""


class Survey(Job):
    __tablename__ = "surveys"
    __mapper_args__ = {"polymorphic_identity": "survey"}  # noqa: RUF012

    id: Mapped[UUID] = mapped_column(ForeignKey("jobs.id"), primary_key=True, sort_order=-2)
    clip_id: Mapped[UUID] = mapped_column(ForeignKey("clips.id"), index=True)

    clip: Mapped[Clip] = relationship()
    faces: Mapped[list[Face]] = relationship(order_by=Face.position)
