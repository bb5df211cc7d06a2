from typing import Any
from uuid import UUID

from sqlalchemy import JSON, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from v2t.enrolments.tables import Enrolment
from v2t.jobs.tables import Job


class Drafting(Job):
    __tablename__ = "draftings"
    __mapper_args__ = {"polymorphic_identity": "draft"}  # noqa: RUF012

    id: Mapped[UUID] = mapped_column(ForeignKey("jobs.id"), primary_key=True, sort_order=-2)
    enrolment_id: Mapped[UUID] = mapped_column(ForeignKey("enrolments.id"), index=True)
    text: Mapped[str | None]
    """WebVTT."""
    segments: Mapped[list[dict[str, Any]]] = mapped_column(JSON, default=list)
    model: Mapped[str | None]
    model_sha256: Mapped[str | None]

    enrolment: Mapped[Enrolment] = relationship()
