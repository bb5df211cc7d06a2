from datetime import datetime
from uuid import UUID

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from v2t.database import Base, Ids, now


class Reply(Base):
    __tablename__ = "replies"

    user_id: Mapped[UUID] = mapped_column(ForeignKey("users.id"), primary_key=True)
    key_sha256: Mapped[str] = mapped_column(primary_key=True)
    request_sha256: Mapped[str]
    created_at: Mapped[datetime] = mapped_column(default=now, index=True)
    case_id: Mapped[UUID | None] = mapped_column(ForeignKey("cases.id"), index=True)
    record_ids: Mapped[tuple[UUID, ...]] = mapped_column(Ids)
    """Those that the request used or made. The reply is erased with any of them."""
    body: Mapped[str]
