"""Recovers from dead workers and lost messages. Any number of sweepers may run."""

from functools import partial
from threading import Event

from v2t.chores import failure_of
from v2t.database import is_outage
from v2t.jobs import leases
from v2t.runtime import Runtime


def sweep(runtime: Runtime, after_outage: bool = False) -> None:
    """No worker could renew its lease while the database was away, so the next sweep spares them all."""
    with runtime.transaction() as tx:
        if not after_outage:
            leases.retry_expired(tx, runtime.settings.max_attempts)
        tx.wakes += leases.queues_with_work(tx)


def sweep_until(runtime: Runtime, stopping: Event) -> None:
    after_outage = False
    while not stopping.is_set():
        error = failure_of(partial(sweep, after_outage=after_outage), runtime)
        after_outage = error is not None and is_outage(error)
        stopping.wait(runtime.settings.sweep_seconds)
