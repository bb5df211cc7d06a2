"""Every other examination of the same bytes in the case, so that none is picked from many unseen."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from sqlalchemy import func, select
from sqlalchemy.orm import selectinload

from v2t.clips.tables import Clip
from v2t.comparisons.tables import Comparison
from v2t.exports.bands import flagged, marked
from v2t.exports.findings import Examined
from v2t.exports.writing import counted, quoted
from v2t.files.tables import File
from v2t.jobs.tables import Status
from v2t.searches.tables import Hit, Search, SearchTarget
from v2t.transaction import Transaction
from v2t.transcriptions.tables import Transcription, Word
from v2t.users.tables import User

_QUOTED_WORDS = 25
_ASKED = "grammar", "vocabulary", "language_text", "keywords", "min_confidence", "method", "phrases"


@dataclass(frozen=True)
class Footage:
    clip_id: UUID
    sha256: str
    frame_rate_override: float | None
    face_ids: tuple[UUID, ...]
    start: float | None
    end: float | None


@dataclass(frozen=True)
class Run:
    """It says nothing of a search's other footage."""

    id: UUID
    kind: str
    status: str
    created_at: datetime
    asked_by: str
    model_id: UUID
    footage: tuple[Footage, ...]
    asked: dict[str, Any]
    outcome: str


def other_runs(tx: Transaction, job: Examined, clips: Iterable[Clip]) -> tuple[Run, ...]:
    """Oldest first, whatever came of them."""
    same = File.sha256.in_({clip.file.sha256 for clip in clips}), Clip.case_id == job.case_id
    copies = {clip.id: clip for clip in tx.scalars(select(Clip).join(Clip.file).where(*same))}
    searches = select(Search).where(Search.targets.any(SearchTarget.clip_id.in_(copies)))
    jobs: list[Examined] = [
        *tx.scalars(select(Transcription).where(Transcription.clip_id.in_(copies))),
        *tx.scalars(select(Comparison).where(Comparison.clip_id.in_(copies))),
        *tx.scalars(searches.options(selectinload(Search.targets))),
    ]
    others = sorted((each for each in jobs if each.id != job.id), key=lambda each: each.created_at)
    return tuple(_run(tx, each, copies) for each in others)


def asked_in(job: Examined) -> dict[str, Any]:
    """The words that the operator supplied, and the settings of a search."""
    return {name: value for name in _ASKED if (value := getattr(job, name, None)) is not None}


def _run(tx: Transaction, job: Examined, copies: dict[UUID, Clip]) -> Run:
    footage = tuple(
        Footage(clip.id, clip.file.sha256, clip.frame_rate_override, row.face_ids, row.start, row.end)
        for row in (job.targets if isinstance(job, Search) else [job])
        if (clip := copies.get(row.clip_id))
    )
    who, outcome = tx.get_one(User, job.created_by).name, _outcome(tx, job, copies)
    return Run(
        job.id, job.kind, job.status, job.created_at, who, job.model_id, footage, asked_in(job), outcome
    )


def _outcome(tx: Transaction, job: Examined, clip_ids: Collection[UUID]) -> str:
    if job.status != Status.SUCCEEDED:
        return f"No result: {job.status}{f' ({job.error_code})' if job.error_code else ''}."
    if isinstance(job, Search):
        return _hits(tx, job, clip_ids)
    if isinstance(job, Comparison):
        return verdict_of(job) + _flattered(job.in_enrolment)
    if job.reason:
        return f"Unreadable: {job.reason['code'].replace('_', ' ')}."
    words = select(Word.word, Word.confidence).filter_by(transcription_id=job.id).order_by(Word.position)
    opening = " ".join(marked(*row) for row in tx.execute(words.limit(_QUOTED_WORDS)))
    count = len((job.text or "").split())
    more = " …" * (count > _QUOTED_WORDS)
    return f"Read {counted(count, 'word')}: {opening}{more}{_flattered(job.in_enrolment)}"


def verdict_of(job: Comparison) -> str:
    if job.supported:
        return (
            f"Supports {quoted(job.supported)} over the others given, which does not show that it was said."
        )
    return {
        "neither": "Supports none of the phrases.",
        "cannot_be_told_apart": "The phrases cannot be told apart.",
    }.get(job.outcome or "", "Unreadable.")


def _hits(tx: Transaction, job: Search, clip_ids: Collection[UUID]) -> str:
    targets = [row for row in job.targets if row.clip_id in clip_ids]
    if all(row.coverage and row.coverage["reason"] for row in targets):
        return "Unreadable, so nothing was searched."
    best = func.max(Hit.confidence)
    found = select(Hit.keyword, best, func.count()).where(Hit.search_id == job.id, Hit.clip_id.in_(clip_ids))
    rows = tx.execute(found.group_by(Hit.keyword).order_by(best.desc(), Hit.keyword)).all()
    if not rows:
        return "No hit, which does not show that the keywords were not said."
    bests = " ".join(flagged(keyword, confidence) for keyword, confidence, _ in rows)
    flattered = _flattered(any(row.in_enrolment for row in targets))
    return f"{counted(sum(row[2] for row in rows), 'hit')}. The best for each keyword: {bests}{flattered}"


def _flattered(in_enrolment: bool) -> str:
    return " (That model was trained on this file, which flatters the result.)" * in_enrolment
