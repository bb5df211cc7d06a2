from datetime import datetime
from uuid import UUID

from sqlalchemy import JSON, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from v2t.cases.tables import CaseRecord
from v2t.clips.tables import Clip
from v2t.files.tables import File


class Enrolment(CaseRecord):
    __tablename__ = "enrolments"

    subject_id: Mapped[UUID] = mapped_column(ForeignKey("subjects.id"), index=True)
    clip_id: Mapped[UUID] = mapped_column(ForeignKey("clips.id"), index=True)
    transcript_id: Mapped[UUID | None] = mapped_column(ForeignKey("files.id"), index=True)
    text: Mapped[str]
    words: Mapped[list[str]] = mapped_column(JSON)
    """The text as it was normalised at upload. A later release trains on the same words."""
    withdrawn_at: Mapped[datetime | None]
    supersedes_id: Mapped[UUID | None] = mapped_column(ForeignKey("enrolments.id"), unique=True)
    """The enrolment whose text this one corrects."""

    clip: Mapped[Clip] = relationship(lazy="joined")
    transcript: Mapped[File | None] = relationship(lazy="joined")
    correction: Mapped["Enrolment | None"] = relationship(lazy="selectin", join_depth=1, viewonly=True)
