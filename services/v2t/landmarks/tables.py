from datetime import datetime
from typing import Any
from uuid import UUID

from sqlalchemy import JSON, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from v2t.cases.tables import CaseRecord
from v2t.jobs.tables import Job
from v2t_models.tracking.points import Marks


class KeyFrame(CaseRecord):
    """Its points never change. It belongs to the clip, so a corrected enrolment keeps it."""

    __tablename__ = "key_frames"

    clip_id: Mapped[UUID] = mapped_column(ForeignKey("clips.id"), index=True)
    frame: Mapped[int]
    time: Mapped[float] = mapped_column("time_seconds")
    points: Mapped[list[list[float] | None]] = mapped_column(JSON)
    withdrawn_at: Mapped[datetime | None]
    withdrawn_by: Mapped[UUID | None] = mapped_column(ForeignKey("users.id"))
    supersedes_id: Mapped[UUID | None] = mapped_column(ForeignKey("key_frames.id"), unique=True)

    @property
    def marks(self) -> Marks:
        points = tuple((point[0], point[1]) if point else None for point in self.points)
        return Marks(str(self.id), self.frame, points)


class Suggestion(Job):
    __tablename__ = "suggestions"
    __mapper_args__ = {"polymorphic_identity": "suggestion"}  # noqa: RUF012

    id: Mapped[UUID] = mapped_column(ForeignKey("jobs.id"), primary_key=True, sort_order=-2)
    enrolment_id: Mapped[UUID] = mapped_column(ForeignKey("enrolments.id"), index=True)
    count: Mapped[int]
    items: Mapped[list[dict[str, Any]]] = mapped_column(JSON, default=list)
