from datetime import date, datetime
from uuid import UUID

from sqlalchemy import ColumnElement, ForeignKey, UniqueConstraint
from sqlalchemy.ext.hybrid import hybrid_property
from sqlalchemy.orm import Mapped, mapped_column, relationship

from v2t.database import Labelled, Record, today
from v2t.users.tables import User


class Case(Labelled, Record):
    __tablename__ = "cases"

    created_by: Mapped[UUID] = mapped_column(ForeignKey("users.id"))
    reference: Mapped[str]
    authority: Mapped[str]
    retain_until: Mapped[date | None] = mapped_column(index=True)
    reminded_on: Mapped[date | None]
    """The last day on which the logs said that the case is due."""
    hold_reason: Mapped[str | None]
    held_at: Mapped[datetime | None]
    held_by: Mapped[UUID | None] = mapped_column(ForeignKey("users.id"))

    @property
    def hold(self) -> dict[str, object] | None:
        if not self.on_hold:
            return None
        return {"reason": self.hold_reason, "placed_at": self.held_at, "placed_by": self.held_by}

    @hybrid_property
    def on_hold(self) -> bool:
        return self.held_at != None  # noqa: E711  It is SQL too.

    @hybrid_property
    def retention_due(self) -> bool:
        return self.retain_until is not None and self.retain_until < today()

    @retention_due.inplace.expression
    @classmethod
    def _retention_due(cls) -> ColumnElement[bool]:
        return cls.retain_until.is_not(None) & (cls.retain_until < today())


class CaseRecord(Record):
    """A row that a user made in a case. Only the case's members see it."""

    __abstract__ = True

    case_id: Mapped[UUID] = mapped_column(ForeignKey("cases.id"), index=True, sort_order=-1)
    created_by: Mapped[UUID] = mapped_column(ForeignKey("users.id"), sort_order=-1)


class Member(CaseRecord):
    __tablename__ = "members"
    __table_args__ = (UniqueConstraint("user_id", "case_id"),)

    user_id: Mapped[UUID] = mapped_column(ForeignKey("users.id"))

    user: Mapped[User] = relationship(foreign_keys=user_id, lazy="joined")
