"""What people made of a result or its footage, in words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from uuid import UUID

from v2t.exports.findings import Look, Mark
from v2t.exports.writing import faces_named, moment, quoted
from v2t.reviews.service import Opinions
from v2t.reviews.tables import Decision, Reading, Review, Scope

_VERBS = {
    Decision.ACCEPT: "Accepted",
    Decision.REJECT: "Rejected",
    Decision.CORRECT: "Corrected",
    Decision.UNSURE: "Was unsure of",
}


@dataclass(frozen=True)
class Remark:
    opinion: Review | Reading
    clip_id: UUID
    start: float
    end: float
    gist: str

    @property
    def account(self) -> str:
        note = self.opinion.note and f"Note: {quoted(self.opinion.note)}"
        replaced = "(Later replaced by its author.)" if self.opinion.superseded_by else None
        return " ".join(filter(None, [replaced, self.gist, note]))

    @property
    def sentence(self) -> str:
        return f"Reviewer {self.opinion.reviewer}, {moment(self.opinion.created_at)}: {self.account}"


def remarks_of(opinions: Opinions, looks: Sequence[Look], marks: Sequence[Mark]) -> Iterator[Remark]:
    for review in opinions.reviews:
        if review.position is None:
            place = _place(review, looks[0])
            what = "the whole result" if review.scope == Scope.WHOLE else "the result for this stretch"
        else:
            mark = marks[review.position]
            place, what = (mark.clip_id, mark.start, mark.end), f"the {review.scope} {mark.shown}"
        correction = f" to {quoted(review.text)}" if review.text else ""
        yield Remark(review, *place, f"{_VERBS[Decision(review.decision)]} {what}{correction}.")
    by_clip = {look.clip.id: look for look in looks}
    for reading in opinions.readings:
        how = (
            f"not blind, as they may have seen another from {moment(reading.seen_at)}"
            if reading.seen_at
            else "blind"
        )
        place = _place(reading, by_clip[reading.clip_id])
        face = f" of face {faces_named(reading.face_ids)}" if reading.face_ids else ""
        yield Remark(reading, *place, f"Own reading{face} ({how}): {quoted(reading.text)}.")


def with_disputes(marks: Sequence[Mark], reviews: Sequence[Review]) -> Iterator[Mark]:
    """A mark is disputed if a decision that stands rejects or corrects it, or a stretch that holds it."""
    against = [
        each
        for each in reviews
        if each.decision in (Decision.REJECT, Decision.CORRECT) and not each.successor
    ]
    positions = {each.position for each in against}
    spans = [each.span for each in against if each.position is None]
    for mark in marks:
        is_disputed = mark.position in positions or any(start <= mark.middle < end for start, end in spans)
        yield replace(mark, is_disputed=True) if is_disputed else mark


def _place(opinion: Review | Reading, look: Look) -> tuple[UUID, float, float]:
    """An open end is the result's for a review, and the clip's for a reading."""
    reach = look.reach
    first, last = (reach.start, reach.end) if isinstance(opinion, Review) else (0, look.clip.duration)
    start = opinion.start or first
    return look.clip.id, start, max(opinion.end or last or reach.end, start)
