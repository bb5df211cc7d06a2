from datetime import datetime
from uuid import UUID

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from v2t.database import Record


class User(Record):
    """Cases are open to users and not to keys, so a key can be replaced."""

    __tablename__ = "users"

    name: Mapped[str] = mapped_column(unique=True)


class ApiKey(Record):
    __tablename__ = "api_keys"

    user_id: Mapped[UUID] = mapped_column(ForeignKey("users.id"), index=True)
    role: Mapped[str]
    sha256: Mapped[str] = mapped_column(unique=True)
    revoked_at: Mapped[datetime | None]

    user: Mapped[User] = relationship(lazy="joined")
