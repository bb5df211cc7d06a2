from datetime import datetime
from typing import Any
from uuid import UUID

from sqlalchemy import JSON, BigInteger, Index
from sqlalchemy.orm import Mapped, mapped_column

from v2t.database import Base


class Entry(Base):
    """It has no foreign keys, as it outlives what it names. Triggers refuse any change to it."""

    __tablename__ = "audit_entries"
    __table_args__ = (Index(None, "case_id", "sequence"), Index(None, "actor_id", "case_id"))

    sequence: Mapped[int] = mapped_column(BigInteger, primary_key=True, autoincrement=False)
    at: Mapped[datetime]
    actor: Mapped[str]
    actor_id: Mapped[UUID | None]
    action: Mapped[str]
    outcome: Mapped[str]
    case_id: Mapped[UUID | None]
    authority: Mapped[str | None]
    record_id: Mapped[UUID | None] = mapped_column(index=True)
    details: Mapped[dict[str, Any]] = mapped_column(JSON)
    previous_sha256: Mapped[str]
    sha256: Mapped[str]


class Head(Base):
    """One row, which repeats the last entry. Writers take turns by locking it."""

    __tablename__ = "audit_head"

    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    sequence: Mapped[int] = mapped_column(BigInteger)
    sha256: Mapped[str]
