from typing import Any
from uuid import UUID

from sqlalchemy import JSON, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from v2t.database import Ids
from v2t.jobs.tables import Job


class Check(Job):
    __tablename__ = "checks"
    __mapper_args__ = {"polymorphic_identity": "check"}  # noqa: RUF012

    id: Mapped[UUID] = mapped_column(ForeignKey("jobs.id"), primary_key=True, sort_order=-2)
    subject_id: Mapped[UUID] = mapped_column(ForeignKey("subjects.id"), index=True)
    pronunciations: Mapped[dict[str, list[str]]] = mapped_column(JSON)
    enrolment_ids: Mapped[tuple[UUID, ...]] = mapped_column(Ids, deferred=True)
    """Those that were ready when the check was asked for."""
    unconfirmed_drafts: Mapped[tuple[UUID, ...]] = mapped_column(Ids)
    can_train: Mapped[bool | None]
    findings: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True), deferred=True)
    """An `EnrolmentCheck`."""
