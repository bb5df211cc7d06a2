from datetime import datetime
from enum import StrEnum
from typing import Any
from uuid import UUID

from sqlalchemy import JSON, ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from v2t.cases.tables import CaseRecord
from v2t.database import Labelled, metadata_index
from v2t.jobs.queues import KINDS, Queue


class Status(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    SUCCEEDED = "succeeded"
    FAILED = "failed"
    CANCELLED = "cancelled"


UNFINISHED = (Status.QUEUED, Status.RUNNING)
UNSUCCESSFUL = (Status.FAILED, Status.CANCELLED)
INTERNAL_KINDS = ("scoring", *KINDS[Queue.VIEWING])
"""Jobs that only serve other jobs or a player. Their ends are no news."""


class Job(Labelled, CaseRecord):
    """What all long work shares. Each kind adds a table, with the same id, for its inputs and results."""

    __tablename__ = "jobs"
    __table_args__: tuple[Index, ...] = (
        Index(None, "status", "created_at"),
        Index(None, "case_id", "kind", "created_at"),
        metadata_index("jobs"),
        Index(None, "status", "finished_at"),
        Index(None, "status", "kind", "created_by"),
    )
    __mapper_args__ = {"polymorphic_on": "kind"}  # noqa: RUF012

    kind: Mapped[str]
    status: Mapped[str] = mapped_column(default=Status.QUEUED)
    progress: Mapped[float] = mapped_column(default=0.0)
    waits_for_id: Mapped[UUID | None] = mapped_column(ForeignKey("jobs.id"), index=True)
    """No worker takes this job until that one has ended."""
    attempts: Mapped[int] = mapped_column(default=0)
    lease_id: Mapped[UUID | None]
    lease_expires_at: Mapped[datetime | None]
    started_at: Mapped[datetime | None]
    finished_at: Mapped[datetime | None]
    software_version: Mapped[str | None]
    error_code: Mapped[str | None]
    error_detail: Mapped[str | None]
    result_sha256: Mapped[str | None]
    provenance: Mapped[dict[str, Any] | None] = mapped_column(
        JSON(none_as_null=True), deferred_group="in_full"
    )

    @property
    def error(self) -> dict[str, str | None] | None:
        return {"code": self.error_code, "detail": self.error_detail} if self.error_code else None
