from datetime import datetime
from enum import StrEnum
from uuid import UUID

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, declared_attr, mapped_column, relationship

from v2t.cases.tables import CaseRecord
from v2t.examinations.tables import OfTarget
from v2t.surveys.tables import OfRange
from v2t.users.tables import User


class Decision(StrEnum):
    ACCEPT = "accept"
    REJECT = "reject"
    CORRECT = "correct"
    UNSURE = "unsure"


class Scope(StrEnum):
    WORD = "word"
    HIT = "hit"
    STRETCH = "stretch"
    WHOLE = "whole"


class Opinion(CaseRecord):
    """A row never changes. Its author's next on the same thing names it in `supersedes_id`."""

    __abstract__ = True

    note: Mapped[str | None]

    @declared_attr
    @classmethod
    def supersedes_id(cls) -> Mapped[UUID | None]:
        return mapped_column(ForeignKey(f"{cls.__tablename__}.id"), unique=True)

    @declared_attr
    @classmethod
    def author(cls) -> Mapped[User]:
        return relationship(lazy="joined")

    @declared_attr
    @classmethod
    def successor(cls) -> Mapped["Opinion | None"]:
        return relationship(cls.__name__, uselist=False, viewonly=True, lazy="joined", join_depth=1)

    @property
    def superseded_by(self) -> UUID | None:
        return self.successor.id if self.successor else None

    @property
    def reviewer(self) -> str:
        return self.author.name


class Review(OfRange, Opinion):
    """A decision on a result. For a word or a hit, the range repeats the machine's."""

    __tablename__ = "reviews"

    transcription_id: Mapped[UUID | None] = mapped_column(ForeignKey("transcriptions.id"), index=True)
    search_id: Mapped[UUID | None] = mapped_column(ForeignKey("searches.id"), index=True)
    scope: Mapped[str]
    position: Mapped[int | None]
    """In the result's words or hits, counting from 0."""
    decision: Mapped[str]
    text: Mapped[str | None]
    """The correction."""


class Reading(OfTarget, Opinion):
    """A person's own reading of a clip."""

    __tablename__ = "readings"

    text: Mapped[str]
    seen_at: Mapped[datetime | None]
    """When its author may first have been given words for the same bytes."""

    @property
    def blind(self) -> bool:
        return self.seen_at is None
