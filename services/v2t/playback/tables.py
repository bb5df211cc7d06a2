from typing import Any
from uuid import UUID

from sqlalchemy import JSON, ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column, relationship

from v2t.clips.tables import Clip
from v2t.files.tables import File
from v2t.jobs.tables import Job
from v2t.surveys.tables import OfFace


class Playback(Job):
    __tablename__ = "playbacks"
    __table_args__ = (Index(None, "clip_id", "part"),)
    __mapper_args__ = {"polymorphic_identity": "playback"}  # noqa: RUF012

    id: Mapped[UUID] = mapped_column(ForeignKey("jobs.id"), primary_key=True, sort_order=-2)
    clip_id: Mapped[UUID] = mapped_column(ForeignKey("clips.id"))
    part: Mapped[int]
    file_id: Mapped[UUID | None] = mapped_column(ForeignKey("files.id"), index=True)
    frames: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))

    clip: Mapped[Clip] = relationship()
    file: Mapped[File | None] = relationship()


class MouthTrack(OfFace, Job):
    __tablename__ = "mouth_tracks"
    __mapper_args__ = {"polymorphic_identity": "mouth_track"}  # noqa: RUF012

    id: Mapped[UUID] = mapped_column(ForeignKey("jobs.id"), primary_key=True, sort_order=-2)
    part: Mapped[int]
    model_id: Mapped[UUID | None] = mapped_column(ForeignKey("models.id"), index=True)
    """Null for the generic landmarks."""
    mouths: Mapped[list[dict[str, Any]]] = mapped_column(JSON, default=list, deferred=True)

    clip: Mapped[Clip] = relationship(foreign_keys="MouthTrack.clip_id")
