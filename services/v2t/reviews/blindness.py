"""Whether a person has been given words for some footage, going by the audit log.

A call counts unless it is known to give no words, so one that is added later errs towards "not blind".
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from uuid import UUID

from sqlalchemy import select

from v2t.audit.deeds import Outcome
from v2t.audit.tables import Entry
from v2t.cases.access import readable
from v2t.checks.tables import Check
from v2t.clips.tables import Clip
from v2t.enrolments.tables import Enrolment
from v2t.files.tables import File
from v2t.jobs.tables import Job
from v2t.models.tables import Model
from v2t.reviews.results import clips_of_results
from v2t.reviews.tables import Reading
from v2t.transaction import Transaction
from v2t.users.service import Caller
from v2t.validations.tables import Validation, ValidationClip

WORDLESS = (
    *("get_case", "list_members", "list_subjects", "list_clips", "list_results", "add_member"),
    *("list_case_audit", "set_retention", "place_hold", "lift_hold", "list_webhooks"),
    *("get_subject", "list_models", "get_validation_sheet", "check_keywords"),
    *("transcribe", "search", "compare", "add_reading"),
)
"""Calls that name a result, or what holds one, and give nothing that was read."""
_WITH_WORDS = ("transcriptions", "searches", "comparisons", "readings", "enrolments", "validations")


@dataclass(frozen=True)
class Blindness:
    seen_at: datetime | None

    @property
    def blind(self) -> bool:
        return self.seen_at is None


@dataclass(frozen=True)
class _Telling:
    """A record that holds words for the footage."""

    id: UUID
    created_at: datetime
    owner_id: UUID | None = None
    """Besides the case, the record under which it is listed, or else itself."""


def blindness_to(tx: Transaction, caller: Caller, clip_id: UUID) -> Blindness:
    return Blindness(first_sight(tx, caller, readable(tx, caller, Clip, clip_id)))


def first_sight(tx: Transaction, caller: Caller, clip: Clip) -> datetime | None:
    """When the caller may first have been given words for the clip's bytes.

    Only its own case counts, or a reading would tell this case's members that another holds the same file.
    """
    tellings = sorted(_tellings(tx, caller, clip), key=lambda each: each.created_at)
    log_start = tx.scalar(select(Entry.at).order_by(Entry.sequence).limit(1))
    if tellings and (log_start is None or tellings[0].created_at < log_start):
        return tellings[0].created_at  # It is older than the log, which cannot say who saw it.
    tellings = [*_erased(tx, clip), *tellings]
    return min(_sights(tx, caller, clip.case_id, tellings), default=None) if tellings else None


def _tellings(tx: Transaction, caller: Caller, clip: Clip) -> Iterator[_Telling]:
    twins = (
        select(Clip.id).join(Clip.file).where(File.sha256 == clip.file.sha256, Clip.case_id == clip.case_id)
    )
    links = clips_of_results()
    results = select(links.c.id).where(links.c.clip_id.in_(twins))
    validations = select(ValidationClip.validation_id).where(ValidationClip.clip_id.in_(twins))
    enrolled = select(Enrolment.subject_id).where(Enrolment.clip_id.in_(twins))
    for table, owner, which in (
        (Job, Job.id, Job.id.in_(results)),
        (Reading, Reading.id, Reading.clip_id.in_(twins) & (Reading.created_by != caller.id)),
        (Enrolment, Enrolment.subject_id, Enrolment.clip_id.in_(twins)),
        (Model, Model.id, Model.subject_id.in_(enrolled)),
        (Check, Check.id, Check.subject_id.in_(enrolled)),
        (Validation, Validation.model_id, Validation.id.in_(validations)),
    ):
        for row in tx.execute(select(table.id, table.created_at, owner).where(which)):
            yield _Telling(*row)


def _erased(tx: Transaction, clip: Clip) -> Iterator[_Telling]:
    """Nothing is left to say what footage they were of, so all that the case has lost count."""
    erasures = select(Entry.details).where(Entry.case_id == clip.case_id, Entry.action.startswith("erase_"))
    for details in tx.scalars(erasures):
        for ids in details.get("erased", {}).values():
            yield from (_Telling(UUID(each), datetime.min.replace(tzinfo=UTC)) for each in ids)


def _sights(tx: Transaction, caller: Caller, case_id: UUID, tellings: list[_Telling]) -> Iterator[datetime]:
    """The times of the caller's calls that named a telling, or its holder. `tellings` are oldest first."""
    ids = {str(each.id) for each in tellings}
    held_since: dict[UUID | None, datetime] = {
        holder: each.created_at
        for each in reversed(tellings)
        for holder in (case_id, each.owner_id)
        if holder
    }
    calls = select(Entry.at, Entry.record_id, Entry.details).where(
        Entry.actor_id == caller.id,
        Entry.case_id == case_id,
        Entry.outcome == Outcome.DONE,
        Entry.action.not_in(WORDLESS),
    )
    for at, record_id, details in tx.execute(calls.execution_options(yield_per=1000)):
        kinds = (details.get(how, {}).get(kind, ()) for how in ("used", "made") for kind in _WITH_WORDS)
        since = held_since.get(record_id)
        if any(ids.intersection(each) for each in kinds) or (since and since <= at):
            yield at
