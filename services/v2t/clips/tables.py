from enum import StrEnum
from uuid import UUID

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from v2t.cases.tables import CaseRecord
from v2t.files.tables import File


class Purpose(StrEnum):
    EVIDENCE = "evidence"
    ENROLMENT = "enrolment"


class Clip(CaseRecord):
    __tablename__ = "clips"

    purpose: Mapped[str]
    file_id: Mapped[UUID] = mapped_column(ForeignKey("files.id"), index=True)
    codec: Mapped[str]
    width: Mapped[int]
    height: Mapped[int]
    duration: Mapped[float | None]
    frame_rate: Mapped[float | None]

    file: Mapped[File] = relationship(lazy="joined")
