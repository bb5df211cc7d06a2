"""Recovers from dead workers and lost messages. Any number of sweepers may run."""

import logging
from threading import Event

from sqlalchemy.exc import SQLAlchemyError

from v2t.cases.retention import remind_of_due_cases
from v2t.database import is_outage
from v2t.erasure.remnants import remove_remnants
from v2t.jobs import leases
from v2t.replies.service import forget_old_replies
from v2t.runtime import Runtime
from v2t.uploads.pieces import remove_expired
from v2t.webhooks.outbox import forget_old_deliveries

ABANDONED_DRAFT_SECONDS = 600

log = logging.getLogger(__name__)


def sweep(runtime: Runtime, after_outage: bool = False) -> None:
    """No worker could renew its lease while the database was away, so the next sweep spares them all."""
    with runtime.transaction() as tx:
        if not after_outage:
            leases.retry_expired(tx, runtime.settings.max_attempts)
        forget_old_replies(tx)
        forget_old_deliveries(tx)
        remind_of_due_cases(tx)
        tx.wakes += leases.queues_with_work(tx)
    remove_remnants(runtime)
    runtime.store.delete_drafts(ABANDONED_DRAFT_SECONDS)
    remove_expired(runtime)


def sweep_until(runtime: Runtime, stopping: Event) -> None:
    after_outage = False
    while not stopping.is_set():
        try:
            sweep(runtime, after_outage)
            after_outage = False
        except (SQLAlchemyError, OSError) as error:
            after_outage = is_outage(error)
            log.warning("A sweep failed: %s", error)
        stopping.wait(runtime.settings.sweep_seconds)
