"""The sweeper's other half: what has expired or was erased. It may wait long for the store."""

from collections.abc import Callable
from functools import partial

from v2t.cases.retention import remind_of_due_cases
from v2t.chores import Chore, failure_of
from v2t.erasure.remnants import remove_remnants
from v2t.replies.service import forget_old_replies
from v2t.runtime import Runtime
from v2t.transaction import Transaction
from v2t.uploads.pieces import remove_expired
from v2t.webhooks.outbox import forget_old_deliveries

ABANDONED_DRAFT_SECONDS = 600


def _committing(step: Callable[[Transaction], None], runtime: Runtime) -> None:
    with runtime.transaction() as tx:
        step(tx)


_CHORES: tuple[Chore, ...] = (
    partial(_committing, forget_old_replies),
    partial(_committing, forget_old_deliveries),
    partial(_committing, remind_of_due_cases),
    remove_remnants,
    lambda runtime: runtime.store.delete_drafts(ABANDONED_DRAFT_SECONDS),
    remove_expired,
)


def tidy(runtime: Runtime) -> None:
    for chore in _CHORES:
        failure_of(chore, runtime)
