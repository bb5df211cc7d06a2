from enum import StrEnum
from uuid import UUID

from sqlalchemy import ForeignKey, Index
from sqlalchemy.ext.associationproxy import AssociationProxy, association_proxy
from sqlalchemy.orm import Mapped, mapped_column, relationship

from v2t.cases.tables import CaseRecord
from v2t.clips.clock import Clock
from v2t.clips.timing import Timing, timing_of
from v2t.database import Labelled, metadata_index
from v2t.files.tables import File


class Purpose(StrEnum):
    EVIDENCE = "evidence"
    ENROLMENT = "enrolment"


class Clip(Labelled, CaseRecord):
    __tablename__ = "clips"
    __table_args__ = (Index(None, "case_id", "purpose", "created_at"), metadata_index("clips"))

    purpose: Mapped[str]
    file_id: Mapped[UUID] = mapped_column(ForeignKey("files.id"), index=True)
    codec: Mapped[str]
    width: Mapped[int]
    height: Mapped[int]
    duration: Mapped[float | None]
    frame_rate: Mapped[float | None]
    frame_rate_override: Mapped[float | None]
    timing_source: Mapped[str | None]
    frame_index: Mapped[bytes | None] = mapped_column(deferred=True)
    """The time of every frame, as an archive. The first job that opens the clip makes it."""

    exhibit_reference: Mapped[str | None]
    source: Mapped[str | None]
    recorder_start: Mapped[str | None]
    """ISO 8601 text, because a column of moments keeps neither an offset nor the lack of one."""
    clock_error_seconds: Mapped[float | None]
    expected_sha256: Mapped[str | None]
    archive_sha256: Mapped[str | None]

    file: Mapped[File] = relationship(lazy="joined")
    sha256: AssociationProxy[str] = association_proxy("file", "sha256")

    @property
    def clock(self) -> Clock | None:
        return Clock(self.recorder_start, self.clock_error_seconds) if self.recorder_start else None

    @property
    def timing(self) -> Timing | None:
        source = self.timing_source
        return timing_of(source, self.frame_rate, self.frame_rate_override) if source else None
