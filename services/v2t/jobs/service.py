"""What callers do with jobs of any kind."""

from collections.abc import Callable
from typing import TypeVar
from uuid import UUID

from sqlalchemy import bindparam, select, update

from v2t.cases.access import readable, writable
from v2t.cases.tables import Case
from v2t.database import Record, now
from v2t.errors import ConflictError
from v2t.jobs.endings import record_end
from v2t.jobs.queues import queue_of
from v2t.jobs.tables import UNFINISHED, UNSUCCESSFUL, Job, Status
from v2t.paging import Page, Paging, page_of
from v2t.transaction import Transaction
from v2t.users.service import Caller

Kind = TypeVar("Kind", bound=Job)

_STATUS = select(Job.status).where(Job.id == bindparam("job_id"))


def submit(tx: Transaction, job: Kind) -> Kind:
    job.provenance = None  # Else showing the job would ask the database for it.
    tx.insert(job)
    tx.wakes.append(queue_of(job.kind))
    return job


def submit_once(tx: Transaction, owner: Record, found: Callable[[], Kind | None], new: Kind) -> Kind:
    """The owner's job that is found, or else the new one. Callers who ask together share one."""
    if job := found():
        return job
    tx.lock(owner)
    return found() or submit(tx, new)


def cancel(tx: Transaction, caller: Caller, table: type[Kind], job_id: UUID) -> Kind:
    """End the job now. A worker that is running it finds out at its next heartbeat, and stores nothing."""
    job = writable(tx, caller, table, job_id)
    unfinished = update(Job).where(Job.id == job.id, Job.status.in_(UNFINISHED))
    if tx.connection().execute(unfinished.values(status=Status.CANCELLED, finished_at=now())).rowcount:
        record_end(tx, job.id)
    tx.refresh(job)
    if job.status != Status.CANCELLED:
        raise ConflictError("already_ended", f"The job has already {job.status}.")
    return job


def list_jobs(
    tx: Transaction, caller: Caller, table: type[Kind], case_id: UUID, paging: Paging
) -> Page[Kind]:
    case, kind = readable(tx, caller, Case, case_id), table.__mapper__.polymorphic_identity
    return page_of(tx, table, paging, table.case_id == case.id, table.kind == kind)


def require_result(job: Job) -> None:
    if job.status != Status.SUCCEEDED:
        raise ConflictError("no_result", f"There is no result: the job's status is {job.status}.")


def refuse_unsuccessful(job: Job, code: str, subject: str) -> None:
    """Raise if a job that another needs has ended with no result."""
    if job.status in UNSUCCESSFUL:
        cause = f"failed: {job.error_detail}" if job.error_detail else "was cancelled."
        raise ConflictError(code, f"{subject} {cause}")


def has_ended(tx: Transaction, job_id: UUID) -> bool:
    return tx.connection().scalar(_STATUS, {"job_id": job_id}) not in UNFINISHED
