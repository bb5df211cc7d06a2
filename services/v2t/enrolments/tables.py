from dataclasses import fields
from datetime import datetime
from enum import StrEnum
from typing import Any
from uuid import UUID

from pydantic import TypeAdapter
from sqlalchemy import JSON, Dialect, ForeignKey, TypeDecorator, false, func
from sqlalchemy.orm import Mapped, column_property, mapped_column, relationship

from v2t.cases.tables import CaseRecord
from v2t.clips.tables import Clip
from v2t.database import Labelled
from v2t.enrolments.choices import Choice
from v2t.files.tables import File
from v2t.surveys.tables import OfFace, OfRange
from v2t_models.language.script import Script

EXCERPT_CHARACTERS = 200

_SCRIPT: TypeAdapter[Script] = TypeAdapter(Script)


class Standing(StrEnum):
    DRAFT = "draft"
    READY = "ready"
    WITHDRAWN = "withdrawn"
    SUPERSEDED = "superseded"


class _StoredScript(TypeDecorator[Script]):
    impl = JSON
    cache_ok = True

    def process_bind_param(self, value: Script | None, dialect: Dialect) -> Any:
        return _SCRIPT.dump_python(value or (), mode="json")

    def process_result_value(self, value: Any, dialect: Dialect) -> Script:
        return _SCRIPT.validate_python(value)


class Enrolment(Labelled, OfFace, OfRange, CaseRecord):
    """The columns that grow with the transcript are loaded only on request."""

    __tablename__ = "enrolments"

    subject_id: Mapped[UUID] = mapped_column(ForeignKey("subjects.id"), index=True)
    asked_speaker: Mapped[str | None]

    transcript_id: Mapped[UUID | None] = mapped_column(ForeignKey("files.id"), index=True)
    sent_text: Mapped[str | None] = mapped_column(deferred_group="words")
    """In place of a transcript file. Unlike `text`, it keeps the times of subtitles."""
    text: Mapped[str] = mapped_column(deferred_group="words")
    words: Mapped[list[str]] = mapped_column(JSON, deferred_group="words")
    script: Mapped[Script] = mapped_column(_StoredScript, server_default="[]", deferred=True)
    """The transcript as it was read at upload. A later release trains on the same words."""
    speakers: Mapped[list[str]] = mapped_column(JSON, server_default="[]", deferred_group="words")
    speaker: Mapped[str | None]
    ignored: Mapped[list[str]] = mapped_column(JSON, server_default="[]", deferred_group="words")
    excerpt: Mapped[str] = column_property(func.substr(text, 1, EXCERPT_CHARACTERS))
    word_count: Mapped[int] = column_property(func.json_array_length(words))

    is_draft: Mapped[bool] = mapped_column(server_default=false())
    """It has no words until an operator confirms some."""
    confirmed_by: Mapped[UUID | None] = mapped_column(ForeignKey("users.id"))
    confirmed_at: Mapped[datetime | None]
    draft_changed: Mapped[bool | None]
    """Null unless there was a machine's draft to confirm."""

    withdrawn_at: Mapped[datetime | None]
    supersedes_id: Mapped[UUID | None] = mapped_column(ForeignKey("enrolments.id"), unique=True)
    """The enrolment that this one corrects."""

    clip: Mapped[Clip] = relationship(lazy="joined")
    transcript: Mapped[File | None] = relationship(lazy="joined")
    correction: Mapped["Enrolment | None"] = relationship(lazy="selectin", join_depth=1, viewonly=True)

    @property
    def status(self) -> Standing:
        if self.withdrawn_at:
            return Standing.SUPERSEDED if self.correction else Standing.WITHDRAWN
        return Standing.DRAFT if self.is_draft else Standing.READY

    @property
    def from_draft(self) -> bool:
        return self.draft_changed is not None

    @property
    def choice(self) -> Choice:
        return Choice(**{field.name: getattr(self, field.name) for field in fields(Choice)})
