from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar
from uuid import UUID

from sqlalchemy import ColumnElement, Select, select

from v2t.cases.access import readable, writable
from v2t.clips.tables import Clip
from v2t.clips.targets import Target
from v2t.comparisons.tables import Comparison
from v2t.jobs.service import require_result
from v2t.paging import Page, Paging, page_of
from v2t.reviews.blindness import first_sight
from v2t.reviews.tables import Decision, Opinion, Reading, Review, Scope
from v2t.searches.tables import Hit, Search, SearchTarget
from v2t.surveys.service import chosen_faces
from v2t.transaction import Transaction
from v2t.transcriptions.tables import Transcription, Word
from v2t.users.service import Caller
from v2t.users.tables import User
from v2t_models.errors import InputError

Result = Transcription | Search
Kind = TypeVar("Kind", bound=Opinion)


@dataclass(frozen=True)
class Verdict:
    """On the word or hit at `position`, or else on a time range, or else on the whole."""

    decision: Decision
    position: int | None = None
    start: float | None = None
    end: float | None = None
    text: str | None = None
    note: str | None = None


@dataclass(frozen=True)
class Opinions:
    """Oldest first, including those that were superseded."""

    reviews: Sequence[Review]
    readings: Sequence[Reading]


def add_review(
    tx: Transaction, caller: Caller, table: type[Result], result_id: UUID, verdict: Verdict
) -> Review:
    result = writable(tx, caller, table, result_id)
    require_result(result)
    review = Review(case_id=result.case_id, created_by=caller.id, **vars(verdict))
    setattr(review, _link(result), result.id)
    _place(tx, review, result)
    same = {name: getattr(review, name) for name in (_link(result), "position", "start", "end")}
    review.supersedes_id = tx.scalar(
        _current(tx, Review, caller).filter_by(**same).with_only_columns(Review.id)
    )
    tx.insert(review)
    return review


def list_reviews(
    tx: Transaction, caller: Caller, table: type[Result], result_id: UUID, paging: Paging
) -> Page[Review]:
    return page_of(tx, Review, paging, _of(readable(tx, caller, table, result_id)))


def add_reading(tx: Transaction, caller: Caller, target: Target, text: str, note: str | None) -> Reading:
    clip = writable(tx, caller, Clip, target.clip_id)
    faces = tuple(face.id for face in chosen_faces(tx, clip.id, target.face_ids))
    reading = Reading(case_id=clip.case_id, created_by=caller.id, text=text, note=note)
    reading.target = Target(clip.id, faces, target.start or None, target.end)
    reading.seen_at = first_sight(tx, caller, clip)
    earlier = tx.scalars(_current(tx, Reading, caller).filter_by(clip_id=clip.id))
    reading.supersedes_id = next((each.id for each in earlier.all() if each.target == reading.target), None)
    tx.deed.details["blind"] = int(reading.blind)
    tx.insert(reading)
    return reading


def list_readings(tx: Transaction, caller: Caller, clip_id: UUID, paging: Paging) -> Page[Reading]:
    """The entry names other people's readings, since whoever is given one is no longer blind."""
    page = page_of(tx, Reading, paging, Reading.clip_id == readable(tx, caller, Clip, clip_id).id)
    tx.deed.record_id = clip_id
    tx.deed.used.extend(each for each in page.items if each.created_by != caller.id)
    return page


def opinions_on(tx: Transaction, result: Result | Comparison) -> Opinions:
    """All the reviews of a result, and all the readings of its clips. It checks no access."""
    is_search = isinstance(result, Search)
    clips = select(SearchTarget.clip_id).filter_by(search_id=result.id) if is_search else [result.clip_id]
    reviews = () if isinstance(result, Comparison) else _all(tx, Review, _of(result))
    return Opinions(reviews, _all(tx, Reading, Reading.clip_id.in_(clips)))


def _place(tx: Transaction, review: Review, result: Result) -> None:
    """Fill in what the review is on."""
    if review.position is None:
        review.start = review.start or None
        review.scope = Scope.STRETCH if review.start or review.end else Scope.WHOLE
        if isinstance(result, Transcription):
            _check_overlap(review, result)
        return
    review.scope = Scope.HIT if isinstance(result, Search) else Scope.WORD
    key = result.id, review.position
    item = tx.get(Hit, key) if isinstance(result, Search) else tx.get(Word, key)
    if item is None:
        detail = f"The result has no {review.scope} at position {review.position}. Positions count from 0."
        raise InputError("bad_position", detail)
    review.start, review.end = item.start, item.end


def _check_overlap(review: Review, result: Transcription) -> None:
    (start, end), first = review.span, result.span[0]
    last = first + (result.duration or 0)
    if review.scope is Scope.STRETCH and (end <= first or last <= start):
        detail = f"That stretch is outside the transcription, which covers {first:g} to {last:g} s."
        raise InputError("bad_range", detail)


def _link(result: Result) -> str:
    return f"{result.kind}_id"


def _of(result: Result) -> ColumnElement[bool]:
    return Review.__table__.c[_link(result)] == result.id


def _current(tx: Transaction, table: type[Kind], caller: Caller) -> Select[Kind]:
    """The caller's that are not superseded. They stay so until the commit."""
    tx.lock(tx.get_one(User, caller.id))
    return select(table).where(table.created_by == caller.id, ~table.successor.has())


def _all(tx: Transaction, table: type[Kind], which: ColumnElement[bool]) -> Sequence[Kind]:
    return tx.scalars(select(table).where(which).order_by(table.created_at, table.id)).all()
