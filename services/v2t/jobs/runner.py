"""What a worker does when it is woken."""

import logging
from collections.abc import Callable, Mapping
from functools import partial
from threading import Event

from sqlalchemy.exc import OperationalError
from structlog.contextvars import bound_contextvars

from v2t.database import is_outage
from v2t.files.faults import FULL, StoreUnavailableError, is_disk_full
from v2t.jobs import leases
from v2t.jobs.attempt import Attempt, InterruptedJobError
from v2t.jobs.leases import Lease
from v2t.jobs.queues import Queue
from v2t.jobs.service import has_ended
from v2t.runtime import Runtime
from v2t.transaction import Transaction
from v2t_models.errors import InputError

Work = Callable[[Attempt], None]
Ending = Callable[[Transaction], None]

_RETRY_SECONDS = 0.5

log = logging.getLogger(__name__)


def run_jobs(
    runtime: Runtime,
    work_by_kind: Mapping[str, Work],
    stopping: Event,
    queues: tuple[Queue, ...] = tuple(Queue),
) -> None:
    """Run jobs, oldest first, until none can start."""
    while not stopping.is_set():
        with runtime.transaction() as tx:
            lease = leases.claim(tx, runtime.settings.lease_seconds, queues)
        if lease is None:
            return
        attempt = Attempt(runtime, lease, stopping)
        context = {"job_id": str(lease.job_id), "kind": lease.kind, "attempt": lease.attempt}
        with bound_contextvars(**context), attempt.heartbeat():
            if ending := _run(attempt, lease, work_by_kind):
                _persist(runtime, ending, stopping)


def _run(attempt: Attempt, lease: Lease, work_by_kind: Mapping[str, Work]) -> Ending | None:
    """Gives what is to be done with the job, unless it succeeded."""
    try:
        work_by_kind[lease.kind](attempt)
    except InputError as error:
        log.info("The job failed with %s.", error.code)
        return partial(leases.fail, lease=lease, code=error.code, detail=error.detail)
    except StoreUnavailableError as error:
        log.warning("The job waits for the file store: %s", error)
        attempt.stopping.wait(attempt.runtime.settings.sweep_seconds)
        return partial(leases.hand_back, lease=lease)
    except Exception as error:
        if is_disk_full(error):
            log.error("The job failed, as the disk is full.")
            return partial(leases.fail, lease=lease, code="storage_full", detail=FULL)
        if isinstance(error, InterruptedJobError) or is_outage(error):
            log.info("The job was interrupted.")
            return partial(leases.hand_back, lease=lease)
        return partial(_retry, lease=lease, error=error, max_attempts=attempt.runtime.settings.max_attempts)
    log.info("The job succeeded.")
    return None


def _retry(tx: Transaction, lease: Lease, error: Exception, max_attempts: int) -> None:
    if not has_ended(tx, lease.job_id):  # Else its footage or its model may have been erased under it.
        log.error("The job met an unexpected error.", exc_info=error)
        leases.retry(tx, lease, max_attempts)


def _persist(runtime: Runtime, ending: Ending, stopping: Event) -> None:
    """Wait for a database that is away. Else the lease would expire, which costs the job an attempt."""
    while True:
        try:
            with runtime.transaction() as tx:
                return ending(tx)
        except OperationalError as error:
            if not is_outage(error) or stopping.wait(_RETRY_SECONDS):
                raise
