from uuid import UUID

from sqlalchemy import ForeignKey, Index, UniqueConstraint, text
from sqlalchemy.orm import Mapped, mapped_column, relationship

from v2t.database import Record
from v2t.files.tables import File
from v2t.surveys.tables import OfFace

_NO_FACE = text("face_id IS NULL")


class Scores(OfFace, Record):
    """One file for each model, clip and face. Nulls pass a unique constraint, so they have an index too."""

    __tablename__ = "scores"
    __table_args__ = (
        UniqueConstraint("model_id", "clip_id", "face_id"),
        Index(None, "model_id", "clip_id", unique=True, sqlite_where=_NO_FACE, postgresql_where=_NO_FACE),
    )

    model_id: Mapped[UUID] = mapped_column(ForeignKey("models.id"))
    file_id: Mapped[UUID] = mapped_column(ForeignKey("files.id"), index=True)
    software_version: Mapped[str]

    file: Mapped[File] = relationship(lazy="joined")
