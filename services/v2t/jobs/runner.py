"""What a worker does when it is woken."""

import logging
from collections.abc import Callable, Mapping
from threading import Event

from structlog.contextvars import bound_contextvars

from v2t.jobs import leases
from v2t.jobs.attempt import Attempt, InterruptedJobError
from v2t.jobs.leases import Lease
from v2t.jobs.service import has_ended
from v2t.runtime import Runtime
from v2t_models.errors import InputError

Work = Callable[[Attempt], None]

log = logging.getLogger(__name__)


def run_jobs(runtime: Runtime, work_by_kind: Mapping[str, Work], stopping: Event) -> None:
    """Run jobs, oldest first, until none can start."""
    while not stopping.is_set():
        with runtime.transaction() as tx:
            lease = leases.claim(tx, runtime.settings.lease_seconds)
        if lease is None:
            return
        with bound_contextvars(job_id=str(lease.job_id), kind=lease.kind, attempt=lease.attempt):
            _run(runtime, lease, work_by_kind, stopping)


def _run(runtime: Runtime, lease: Lease, work_by_kind: Mapping[str, Work], stopping: Event) -> None:
    name = f"{lease.kind} {lease.job_id}, attempt {lease.attempt}"
    attempt = Attempt(runtime, lease, stopping)
    try:
        with attempt.heartbeat():
            work_by_kind[lease.kind](attempt)
        log.info("%s: succeeded", name)
    except InterruptedJobError:
        log.info("%s: interrupted", name)
        with runtime.transaction() as tx:
            leases.hand_back(tx, lease)
            tx.wakes_worker = True
    except InputError as error:
        log.info("%s: failed with %s", name, error.code)
        with runtime.transaction() as tx:
            leases.fail(tx, lease, error.code, error.detail)
    except Exception:
        with runtime.transaction() as tx:
            if has_ended(tx, lease.job_id):  # Its footage or its model may have been erased under it.
                log.info("%s: interrupted", name)
            else:
                log.exception("%s: unexpected error", name)
                leases.retry(tx, lease, runtime.settings.max_attempts)
