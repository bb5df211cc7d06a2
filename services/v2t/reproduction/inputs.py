"""Whether a result's inputs are still those that it was made from."""

from collections.abc import Iterator
from uuid import UUID

from sqlalchemy import select

from v2t.audit.tables import Entry
from v2t.clips.tables import Clip
from v2t.files.checked import Stored
from v2t.files.store import Store
from v2t.files.tables import File
from v2t.jobs.tables import Job
from v2t.models.tables import Model
from v2t.reproduction.differences import Difference, differences
from v2t.seals.provenance import Result, clip_ids_of, inputs_of, model_of, validation_of
from v2t.seals.service import seals_now
from v2t.transaction import Transaction
from v2t.validations.tables import Validation


def record_differences(tx: Transaction, job: Result) -> Iterator[Difference]:
    """From the log's seals, of the job, its model and its validation, and from the job's provenance."""
    for each in dict.fromkeys(filter(None, (job, model_of(tx, job), validation_of(tx, job)))):
        yield from _seal_differences(tx, each)
    if job.provenance:
        now = inputs_of(tx, job)
        yield from differences("provenance", {name: job.provenance.get(name) for name in now}, now)


def files_of(tx: Transaction, job: Result) -> list[Stored]:
    """Those that it read, and any that it made."""
    enrolled = [each.clip_id for each in job.enrolments] if isinstance(job, Model) else []
    footage = select(File).join(Clip, Clip.file_id == File.id).where(Clip.id.in_(clip_ids_of(job) + enrolled))
    makers = model_of(tx, job), job if isinstance(job, Validation) else validation_of(tx, job)
    made = [each.file for each in makers if each and each.file]
    return list(dict.fromkeys(map(Stored.of, [*tx.scalars(footage), *made])))


def file_differences(store: Store, files: list[Stored]) -> Iterator[Difference]:
    for file in files:
        try:
            found = store.sha256(file.key)
        except FileNotFoundError:
            found = None
        yield from differences(f"file {file.id}", file.sha256, found)


def _seal_differences(tx: Transaction, job: Job) -> Iterator[Difference]:
    logged = _logged_end(tx, job.id)
    if job.result_sha256 or "result_sha256" in logged:
        now = seals_now(job.kind, tx.connection(), [job.id])[job.id]
        yield from differences(f"seal of {job.kind} {job.id}", {name: logged.get(name) for name in now}, now)


def _logged_end(tx: Transaction, job_id: UUID) -> dict[str, str]:
    query = select(Entry.details).filter_by(record_id=job_id, action="end_job").order_by(Entry.sequence)
    return tx.scalar(query.limit(1)) or {}
