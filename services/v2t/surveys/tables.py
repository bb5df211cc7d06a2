from dataclasses import fields
from typing import Any
from uuid import UUID

from pydantic import TypeAdapter
from sqlalchemy import JSON, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from v2t.clips.tables import Clip
from v2t.clips.targets import span_of
from v2t.database import Ids, Record
from v2t.jobs.tables import Job
from v2t_models.results import FaceTrack

_TRACK = TypeAdapter(FaceTrack)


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
    pose: Mapped[dict[str, float] | None] = mapped_column(JSON(none_as_null=True))
    reason: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    """Why it does not look readable."""
    thumbnail: Mapped[bytes | None] = mapped_column(deferred=True)
    thumbnail_time: Mapped[float | None]

    survey: Mapped["Survey"] = relationship(back_populates="faces")

    @property
    def track(self) -> FaceTrack:
        return _TRACK.validate_python({field.name: getattr(self, field.name) for field in fields(FaceTrack)})

    @property
    def readable(self) -> bool:
        return self.reason is None


class OfFace:
    """The columns of a row that is about one person in a clip."""

    clip_id: Mapped[UUID] = mapped_column(ForeignKey("clips.id"), index=True)
    face_ids: Mapped[tuple[UUID, ...]] = mapped_column(Ids, server_default="[]")
    """The person's tracks, or none for the only face in view."""

    @property
    def face_id(self) -> UUID | None:
        return self.face_ids[0] if len(self.face_ids) == 1 else None


class OfRange:
    """The columns of a time range, as it was asked for."""

    start: Mapped[float | None] = mapped_column("start_seconds")
    end: Mapped[float | None] = mapped_column("end_seconds")

    @property
    def span(self) -> tuple[float, float]:
        return span_of(self.start, self.end)


class Survey(OfRange, Job):
    __tablename__ = "surveys"
    __mapper_args__ = {"polymorphic_identity": "survey"}  # noqa: RUF012

    id: Mapped[UUID] = mapped_column(ForeignKey("jobs.id"), primary_key=True, sort_order=-2)
    clip_id: Mapped[UUID] = mapped_column(ForeignKey("clips.id"), index=True)
    box: Mapped[list[float] | None] = mapped_column(JSON(none_as_null=True))
    """Drawn round one face at `start`, to follow only that. Null for the survey of the whole clip."""

    clip: Mapped[Clip] = relationship()
    faces: Mapped[list[Face]] = relationship(order_by=Face.position, back_populates="survey")
