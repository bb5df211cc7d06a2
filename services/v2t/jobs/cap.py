"""The cap on the work that one user has waiting."""

from sqlalchemy import bindparam, func, select

from v2t.errors import TooManyError
from v2t.jobs.tables import INTERNAL_KINDS, UNFINISHED, Job
from v2t.transaction import Transaction
from v2t.users.service import Caller
from v2t.users.tables import User

_RETRY_SECONDS = 30
_LOCK_USER = select(User.id).where(User.id == bindparam("user_id")).with_for_update(key_share=True)
_COUNT = select(func.count()).where(
    Job.status.in_(UNFINISHED), Job.kind.not_in(INTERNAL_KINDS), Job.created_by == bindparam("user_id")
)


def require_room(tx: Transaction, caller: Caller, cap: int) -> None:
    """Before work that may end in a job."""
    if _unfinished(tx, caller) >= cap:
        raise _refusal(cap)


def keep_within(tx: Transaction, caller: Caller, cap: int) -> None:
    """Last in a transaction, which fails if its jobs pass the cap. A user's transactions take turns here."""
    if any(isinstance(each, Job) for each in tx.deed.made):
        tx.execute(_LOCK_USER, {"user_id": caller.id})
        if _unfinished(tx, caller) > cap:
            raise _refusal(cap)


def _unfinished(tx: Transaction, caller: Caller) -> int:
    return tx.execute(_COUNT, {"user_id": caller.id}).scalar_one()


def _refusal(cap: int) -> TooManyError:
    detail = f"A user may have {cap:,} unfinished jobs. Wait for some of yours to end, or cancel some."
    return TooManyError("too_many_jobs", detail, _RETRY_SECONDS)
