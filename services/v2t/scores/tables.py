from uuid import UUID

from sqlalchemy import ForeignKey, Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from v2t.database import Ids, Record
from v2t.files.tables import File
from v2t.jobs.tables import Job


class OfPart:
    """The columns that name one part of a clip, as one model sees one person in it."""

    model_id: Mapped[UUID] = mapped_column(ForeignKey("models.id"))
    clip_id: Mapped[UUID] = mapped_column(ForeignKey("clips.id"), index=True)
    faces_key: Mapped[str]
    """A hash of the chosen faces' ids, which unlike a list can be compared and indexed."""
    part: Mapped[int]


class Scores(OfPart, Record):
    __tablename__ = "part_scores"
    __table_args__ = (UniqueConstraint("model_id", "clip_id", "faces_key", "part"),)

    file_id: Mapped[UUID] = mapped_column(ForeignKey("files.id"), index=True)
    software_version: Mapped[str]

    file: Mapped[File] = relationship(lazy="joined")


class Scoring(OfPart, Job):
    """A part of a long clip, offered to idle workers by the job that needs it. Callers never see it."""

    __tablename__ = "scorings"
    __table_args__ = (Index(None, "model_id", "clip_id"),)
    __mapper_args__ = {"polymorphic_identity": "scoring"}  # noqa: RUF012

    id: Mapped[UUID] = mapped_column(ForeignKey("jobs.id"), primary_key=True, sort_order=-2)
    face_ids: Mapped[tuple[UUID, ...]] = mapped_column(Ids)
