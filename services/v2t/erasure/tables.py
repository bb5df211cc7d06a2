from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from v2t.database import Base

DATABASE = "database"


class Remnant(Base):
    """Bytes whose rows are erased. It is written with that erasure, and deleted once the bytes are gone."""

    __tablename__ = "remnants"

    due_at: Mapped[datetime] = mapped_column(primary_key=True)
    place: Mapped[str] = mapped_column(primary_key=True)
    """A key of the store, `CASE/` for all the keys of a case, or `DATABASE` for the database's own files."""
