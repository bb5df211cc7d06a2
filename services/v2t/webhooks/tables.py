from datetime import datetime
from enum import StrEnum
from uuid import UUID

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from v2t.database import Record


class DeliveryStatus(StrEnum):
    PENDING = "pending"
    DELIVERED = "delivered"
    FAILED = "failed"


class Webhook(Record):
    """A destination. Without a case, it hears of them all."""

    __tablename__ = "webhooks"

    case_id: Mapped[UUID | None] = mapped_column(ForeignKey("cases.id"), index=True)
    created_by: Mapped[UUID] = mapped_column(ForeignKey("users.id"))
    url: Mapped[str]
    signing_secret: Mapped[str]
    disabled_at: Mapped[datetime | None]


class Delivery(Record):
    """One job's end, for one destination. Its id is the `webhook-id` of every attempt."""

    __tablename__ = "deliveries"
    __table_args__ = (
        Index(None, "webhook_id", "next_attempt_at"),
        Index(None, "webhook_id", "created_at"),
        Index(None, "created_at"),
    )

    webhook_id: Mapped[UUID] = mapped_column(ForeignKey("webhooks.id", ondelete="CASCADE"))
    job_id: Mapped[UUID] = mapped_column(ForeignKey("jobs.id", ondelete="CASCADE"), index=True)
    type: Mapped[str]
    status: Mapped[str] = mapped_column(default=DeliveryStatus.PENDING)
    attempts: Mapped[int] = mapped_column(default=0)
    next_attempt_at: Mapped[datetime | None]
    """Set only while it is pending. During an attempt, it is when the attempt counts as lost."""
    last_attempt_at: Mapped[datetime | None]
    last_http_status: Mapped[int | None]
    last_fault: Mapped[str | None]
