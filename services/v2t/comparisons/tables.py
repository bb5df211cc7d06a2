from typing import Any
from uuid import UUID

from sqlalchemy import JSON, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from v2t.clips.tables import Clip
from v2t.examinations.tables import Examination, MaybeEnrolled, OfTarget


class Comparison(OfTarget, MaybeEnrolled, Examination):
    __tablename__ = "comparisons"
    __mapper_args__ = {"polymorphic_identity": "comparison"}  # noqa: RUF012

    id: Mapped[UUID] = mapped_column(ForeignKey("jobs.id"), primary_key=True, sort_order=-2)
    phrases: Mapped[list[str]] = mapped_column(JSON)
    phrase_details: Mapped[list[dict[str, Any]]] = mapped_column(JSON)

    outcome: Mapped[str | None]
    detail: Mapped[str | None]
    supported: Mapped[str | None]
    candidates: Mapped[list[dict[str, Any]]] = mapped_column(JSON, default=list)
    ratios: Mapped[list[dict[str, Any]]] = mapped_column(JSON, default=list)
    coverage: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))

    clip: Mapped[Clip] = relationship()
