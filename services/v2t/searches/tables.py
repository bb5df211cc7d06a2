from typing import Any
from uuid import UUID

from sqlalchemy import JSON, ForeignKey, Text
from sqlalchemy.ext.associationproxy import AssociationProxy, association_proxy
from sqlalchemy.orm import Mapped, mapped_column, relationship

from v2t.clips.tables import Clip
from v2t.database import Base
from v2t.examinations.tables import Examination, MaybeEnrolled, Numbered, OfTarget
from v2t.searches.notes import NO_RESULT
from v2t_models.spotting.results import Method


class SearchTarget(OfTarget, MaybeEnrolled, Base):
    __tablename__ = "search_targets"

    search_id: Mapped[UUID] = mapped_column(ForeignKey("searches.id"), primary_key=True)
    position: Mapped[int] = mapped_column(primary_key=True)
    coverage: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))

    clip: Mapped[Clip] = relationship(lazy="joined")


class Hit(Numbered, Base):
    __tablename__ = "hits"

    search_id: Mapped[UUID] = mapped_column(ForeignKey("searches.id"), primary_key=True)
    position: Mapped[int] = mapped_column(primary_key=True)
    clip_id: Mapped[UUID] = mapped_column(ForeignKey("clips.id"), index=True)
    face_id: Mapped[UUID | None] = mapped_column(ForeignKey("faces.id"), index=True)
    keyword: Mapped[str]
    confidence: Mapped[float]
    likelihood_ratio: Mapped[float]


class Search(Examination):
    __tablename__ = "searches"
    __mapper_args__ = {"polymorphic_identity": "search"}  # noqa: RUF012

    id: Mapped[UUID] = mapped_column(ForeignKey("jobs.id"), primary_key=True, sort_order=-2)
    keywords: Mapped[list[str]] = mapped_column(JSON)
    keyword_details: Mapped[list[dict[str, Any]]] = mapped_column(JSON, deferred=True)
    min_confidence: Mapped[float]
    method: Mapped[Method] = mapped_column(Text, server_default="hmm")

    left_to_hmm: Mapped[list[str]] = mapped_column(JSON, default=list, server_default="[]")
    hit_count: Mapped[int | None]
    note: Mapped[str] = mapped_column(default=NO_RESULT)

    targets: Mapped[list[SearchTarget]] = relationship(order_by=SearchTarget.position)
    hits: Mapped[list[Hit]] = relationship(order_by=Hit.position)
    clip_id: AssociationProxy[list[UUID]] = association_proxy("targets", "clip_id")
    """In a query, it equals the clip of any target."""

    @property
    def coverage(self) -> list[dict[str, Any]]:
        return [
            {
                "clip_id": target.clip_id,
                "face_id": target.face_id,
                "face_ids": target.face_ids,
                "clock": target.clip.clock,
                "timing": target.clip.timing,
                "in_enrolment": target.in_enrolment,
                "enrolment_warning": target.enrolment_warning,
                **target.coverage,
            }
            for target in self.targets
            if target.coverage
        ]
