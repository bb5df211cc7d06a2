from uuid import UUID

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from v2t.database import Labelled, Record
from v2t.users.tables import User


class Case(Labelled, Record):
    __tablename__ = "cases"

    created_by: Mapped[UUID] = mapped_column(ForeignKey("users.id"))
    reference: Mapped[str]
    authority: Mapped[str]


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
