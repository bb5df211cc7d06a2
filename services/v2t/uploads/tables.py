from datetime import datetime
from uuid import UUID

from sqlalchemy import BigInteger, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from v2t.cases.tables import CaseRecord
from v2t.database import Base


class Upload(CaseRecord):
    __tablename__ = "uploads"

    size_bytes: Mapped[int] = mapped_column(BigInteger)
    received_bytes: Mapped[int] = mapped_column(BigInteger, default=0)
    filename: Mapped[str | None]
    tus_metadata: Mapped[str]
    """As it was sent, because the protocol gives it back."""
    expires_at: Mapped[datetime] = mapped_column(index=True)
    """An upload that is used or cancelled expires at once, and its row stays until its bytes are gone."""

    @property
    def is_finished(self) -> bool:
        return self.received_bytes == self.size_bytes


class Piece(Base):
    """The stored bytes of an upload, from `start` up to the next piece."""

    __tablename__ = "upload_pieces"

    upload_id: Mapped[UUID] = mapped_column(ForeignKey("uploads.id"), primary_key=True)
    start: Mapped[int] = mapped_column(BigInteger, primary_key=True)
    key: Mapped[str]
