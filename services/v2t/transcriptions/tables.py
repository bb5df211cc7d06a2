from enum import StrEnum
from typing import Any
from uuid import UUID

from sqlalchemy import JSON, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from v2t.clips.tables import Clip
from v2t.database import Base
from v2t.examinations.tables import Examination, MaybeEnrolled, Numbered, OfTarget


class Level(StrEnum):
    VISEME = "viseme"
    WORD = "word"


class Word(Numbered, Base):
    __tablename__ = "words"

    transcription_id: Mapped[UUID] = mapped_column(ForeignKey("transcriptions.id"), primary_key=True)
    position: Mapped[int] = mapped_column(primary_key=True)
    word: Mapped[str]
    confidence: Mapped[float]
    alternatives: Mapped[list[dict[str, Any]]] = mapped_column(JSON)


class Lattice(Base):
    """One passage's. Its first node is the last of the passage before."""

    __tablename__ = "passage_lattices"

    transcription_id: Mapped[UUID] = mapped_column(ForeignKey("transcriptions.id"), primary_key=True)
    level: Mapped[str] = mapped_column(primary_key=True)
    start: Mapped[float] = mapped_column("start_seconds", primary_key=True)
    end: Mapped[float] = mapped_column("end_seconds")
    nodes: Mapped[list[dict[str, Any]]] = mapped_column(JSON)
    arcs: Mapped[list[dict[str, Any]]] = mapped_column(JSON)


class Transcription(OfTarget, MaybeEnrolled, Examination):
    __tablename__ = "transcriptions"
    __mapper_args__ = {"polymorphic_identity": "transcription"}  # noqa: RUF012

    id: Mapped[UUID] = mapped_column(ForeignKey("jobs.id"), primary_key=True, sort_order=-2)
    grammar: Mapped[str | None]
    vocabulary: Mapped[list[str] | None] = mapped_column(JSON(none_as_null=True))
    language_text: Mapped[str | None]
    language_weights: Mapped[dict[str, float] | None] = mapped_column(JSON(none_as_null=True))

    outcome: Mapped[str | None]
    reason: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    text: Mapped[str | None]
    gaps: Mapped[list[dict[str, Any]]] = mapped_column(JSON, default=list)
    duration: Mapped[float | None]
    expected_word_error_rate: Mapped[float | None]
    basis: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    conditions: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    n_best: Mapped[list[dict[str, Any]]] = mapped_column(
        JSON, default=list, server_default="[]", deferred_group="in_full"
    )
    passages: Mapped[list[dict[str, Any]]] = mapped_column(
        JSON, default=list, server_default="[]", deferred_group="in_full"
    )

    clip: Mapped[Clip] = relationship()
    words: Mapped[list[Word]] = relationship(order_by=Word.position)
