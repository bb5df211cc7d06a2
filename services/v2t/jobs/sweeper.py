"""Recovers from dead workers and lost messages. Any number of sweepers may run."""

import logging
from threading import Event

from sqlalchemy.exc import SQLAlchemyError

from v2t.cases.retention import remind_of_due_cases
from v2t.erasure.remnants import remove_remnants
from v2t.jobs import leases
from v2t.replies.service import forget_old_replies
from v2t.runtime import Runtime
from v2t.uploads.pieces import remove_expired
from v2t.webhooks.outbox import forget_old_deliveries

ABANDONED_DRAFT_SECONDS = 24 * 3600

log = logging.getLogger(__name__)


def sweep(runtime: Runtime) -> None:
    with runtime.transaction() as tx:
        leases.retry_expired(tx, runtime.settings.max_attempts)
        forget_old_replies(tx)
        forget_old_deliveries(tx)
        remind_of_due_cases(tx)
        tx.wakes_worker = leases.any_ready(tx)
    remove_remnants(runtime)
    runtime.store.delete_drafts(ABANDONED_DRAFT_SECONDS)
    remove_expired(runtime)


def sweep_until(runtime: Runtime, stopping: Event) -> None:
    while not stopping.is_set():
        try:
            sweep(runtime)
        except (SQLAlchemyError, OSError) as error:
            log.warning("A sweep failed: %s", error)
        stopping.wait(runtime.settings.sweep_seconds)
