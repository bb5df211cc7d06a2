"""A reply is stored in the transaction that does the work, so there is never one without the other."""

from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import delete

from v2t.cases.access import readable
from v2t.cases.tables import Case
from v2t.database import now
from v2t.replies.tables import Reply
from v2t.transaction import Transaction
from v2t.users.service import Caller
from v2t_models.errors import InputError

KEPT_FOR = timedelta(days=7)


@dataclass(frozen=True)
class Keyed:
    """A request that came with a key."""

    key_sha256: str
    request_sha256: str


def earlier_reply(tx: Transaction, caller: Caller, request: Keyed) -> str | None:
    reply = tx.get(Reply, (caller.id, request.key_sha256))
    if reply is None:
        return None
    if reply.request_sha256 != request.request_sha256:
        detail = "That `Idempotency-Key` came with a different request. Give each request a key of its own."
        raise InputError("idempotency_key_reused", detail)
    if reply.case_id:
        readable(tx, caller, Case, reply.case_id)  # The caller may have left the case since.
    tx.deed.details["replayed"] = [str(each) for each in reply.record_ids]
    return reply.body


def keep_reply(tx: Transaction, caller: Caller, request: Keyed, body: str) -> None:
    """Raises IntegrityError if a twin of the request got there first."""
    tx.flush()
    record_ids = tuple(each.id for each in (*tx.deed.used, *tx.deed.made))
    tx.add(Reply(user_id=caller.id, **vars(request), case_id=tx.deed.case, record_ids=record_ids, body=body))


def forget_old_replies(tx: Transaction) -> None:
    tx.execute(delete(Reply).where(Reply.created_at < now() - KEPT_FOR))
