from typing import Any
from uuid import UUID

from sqlalchemy import JSON, Column, ForeignKey, Table
from sqlalchemy.orm import Mapped, mapped_column, relationship

from v2t.clips.tables import Clip
from v2t.database import Base, Ids
from v2t.enrolments.tables import Enrolment
from v2t.files.tables import File
from v2t.jobs.tables import Job
from v2t.surveys.tables import Face, OfFace

model_enrolments = Table(
    "model_enrolments",
    Base.metadata,
    Column("model_id", ForeignKey("models.id"), primary_key=True),
    Column("enrolment_id", ForeignKey("enrolments.id"), primary_key=True, index=True),
)


class ModelPair(OfFace, Base):
    """Another camera's clip of the same moments as an enrolment."""

    __tablename__ = "model_pairs"

    model_id: Mapped[UUID] = mapped_column(ForeignKey("models.id"), primary_key=True)
    position: Mapped[int] = mapped_column(primary_key=True)
    enrolment_id: Mapped[UUID] = mapped_column(ForeignKey("enrolments.id"), index=True)
    offset: Mapped[float | None] = mapped_column("offset_seconds")

    clip: Mapped[Clip] = relationship(lazy="joined")


class Model(Job):
    __tablename__ = "models"
    __mapper_args__ = {"polymorphic_identity": "model"}  # noqa: RUF012

    id: Mapped[UUID] = mapped_column(ForeignKey("jobs.id"), primary_key=True, sort_order=-2)
    subject_id: Mapped[UUID] = mapped_column(ForeignKey("subjects.id"), index=True)
    recipe: Mapped[dict[str, Any]] = mapped_column(JSON)
    pronunciations: Mapped[dict[str, list[str]]] = mapped_column(JSON)
    file_id: Mapped[UUID | None] = mapped_column(ForeignKey("files.id"), index=True)
    manifest: Mapped[dict[str, Any] | None] = mapped_column(JSON, deferred=True)
    enrolment_sha256: Mapped[str | None]
    """One hash for all of its enrolments, which each of its results repeats."""
    match_clip_id: Mapped[UUID | None] = mapped_column(ForeignKey("clips.id"), index=True)
    match_face_id: Mapped[UUID | None] = mapped_column(ForeignKey("faces.id"), index=True)
    key_frame_ids: Mapped[tuple[UUID, ...]] = mapped_column(Ids, server_default="[]")
    """The operator's, as they stood when the model was asked for."""

    match_clip: Mapped[Clip | None] = relationship()
    match_face: Mapped[Face | None] = relationship()
    file: Mapped[File | None] = relationship(lazy="joined")
    enrolments: Mapped[list[Enrolment]] = relationship(
        secondary=model_enrolments, order_by=(Enrolment.created_at, Enrolment.id)
    )
    """Those in use when the model was asked for."""
    pairs: Mapped[list[ModelPair]] = relationship(order_by=ModelPair.position)


class ModelJob(Job):
    """A job that uses a model."""

    __abstract__ = True

    model_id: Mapped[UUID] = mapped_column(ForeignKey("models.id"), index=True)
    pronunciations: Mapped[dict[str, list[str]]] = mapped_column(JSON)
    """The model's, with the request's laid over them."""
