"""Every change that a worker or the sweeper makes to a job. Each is one atomic statement."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from importlib.metadata import version
from itertools import chain
from typing import Any
from uuid import UUID, uuid4

from sqlalchemy import ColumnElement, Select, Update, func, null, select, update
from sqlalchemy.orm import aliased

from v2t.database import now
from v2t.jobs.endings import record_end
from v2t.jobs.queues import KINDS, Queue, queue_of
from v2t.jobs.tables import UNFINISHED, Job, Status
from v2t.transaction import Transaction

SOFTWARE_VERSION = version("forensic-v2t")


@dataclass(frozen=True)
class Lease:
    """One worker's right to one job, until it expires or the job is cancelled."""

    id: UUID
    job_id: UUID
    kind: str
    attempt: int


@cache
def _oldest_ready(queue: Queue) -> Select[UUID]:
    job, awaited = aliased(Job), aliased(Job)
    # NOT IN is hashed once. NOT EXISTS is quadratic under a plan that Postgres made before a burst.
    unfinished = select(awaited.id).where(awaited.status.in_(UNFINISHED))
    is_free = job.waits_for_id.is_(None) | job.waits_for_id.not_in(unfinished)
    is_in_queue = job.kind.in_(KINDS[queue]) if queue in KINDS else job.kind.not_in([*chain(*KINDS.values())])
    return (
        select(job.id)
        .where(job.status == Status.QUEUED, is_in_queue, is_free)
        .order_by(job.created_at)
        .limit(1)
    )


@cache
def _claiming(queues: tuple[Queue, ...]) -> Update:
    """Each look follows an index. One look, in order of queue and then age, would sort them all."""
    looks = (_oldest_ready(queue).with_for_update(skip_locked=True).scalar_subquery() for queue in queues)
    values = {"status": Status.RUNNING, "attempts": Job.attempts + 1, "software_version": SOFTWARE_VERSION}
    first = update(Job).where(Job.id == func.coalesce(*looks, null()))
    return first.values(values).returning(Job.id, Job.kind, Job.attempts)


def queues_with_work(tx: Transaction) -> list[Queue]:
    return [queue for queue in Queue if tx.scalar(_oldest_ready(queue))]


def claim(tx: Transaction, seconds: float, queues: tuple[Queue, ...] = tuple(Queue)) -> Lease | None:
    """Take the oldest job that can start, of the first of these queues that has one."""
    lease_id = uuid4()
    values = {"lease_id": lease_id, "lease_expires_at": _after(seconds), "started_at": now()}
    claimed = tx.connection().execute(_claiming(queues), values).first()
    return None if claimed is None else Lease(lease_id, *claimed)


def renew(tx: Transaction, lease: Lease, seconds: float, progress: float) -> bool:
    return _change(tx, _held(lease), lease_expires_at=_after(seconds), progress=progress)


def succeed(tx: Transaction, lease: Lease) -> bool:
    return _change(tx, _held(lease), status=Status.SUCCEEDED, progress=1.0, finished_at=now())


def fail(tx: Transaction, lease: Lease, code: str, detail: str) -> None:
    _fail(tx, _held(lease), code, detail)


def hand_back(tx: Transaction, lease: Lease) -> None:
    """Queue the job again without counting the attempt, because what stopped it was not its fault."""
    _queue_again(tx, _held(lease), attempts=Job.attempts - 1)
    tx.wakes.append(queue_of(lease.kind))


def hand_back_all(tx: Transaction) -> None:
    """The same for every running job, in a restored database, whose workers are gone."""
    _queue_again(tx, Job.status == Status.RUNNING, attempts=Job.attempts - 1)


def retry(tx: Transaction, lease: Lease, max_attempts: int) -> None:
    detail = "The job met an unexpected error at every attempt. The worker's log has the cause."
    _retry(tx, _held(lease), max_attempts, "internal_error", detail)


def retry_expired(tx: Transaction, max_attempts: int) -> None:
    detail = "The job's worker died at every attempt. It may have run out of memory."
    expired = (Job.status == Status.RUNNING) & (Job.lease_expires_at < now())
    _retry(tx, expired, max_attempts, "worker_lost", detail)


def _retry(tx: Transaction, which: ColumnElement[bool], max_attempts: int, code: str, detail: str) -> None:
    _fail(tx, which & (Job.attempts >= max_attempts), code, detail)
    _queue_again(tx, which & (Job.attempts < max_attempts))


def _fail(tx: Transaction, which: ColumnElement[bool], code: str, detail: str) -> None:
    values = {"status": Status.FAILED, "error_code": code, "error_detail": detail, "finished_at": now()}
    for job_id in tx.connection().scalars(update(Job).where(which).values(values).returning(Job.id)).all():
        record_end(tx, job_id)


def _queue_again(tx: Transaction, which: ColumnElement[bool], **values: Any) -> None:
    _change(tx, which, status=Status.QUEUED, progress=0.0, started_at=None, **values)


def _change(tx: Transaction, which: ColumnElement[bool], **values: Any) -> bool:
    statement = update(Job).where(which).values(**values)
    return tx.connection().execute(statement).rowcount > 0


def _held(lease: Lease) -> ColumnElement[bool]:
    return (Job.id == lease.job_id) & (Job.lease_id == lease.id) & (Job.status == Status.RUNNING)


def _after(seconds: float) -> datetime:
    return now() + timedelta(seconds=seconds)
