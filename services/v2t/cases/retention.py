"""How long a case is kept: its date, and the legal hold that stops any erasure."""

import logging
from datetime import date
from uuid import UUID

from sqlalchemy import update

from v2t.audit.deeds import Deed
from v2t.cases.access import require_admin, writable
from v2t.cases.tables import Case
from v2t.database import now, today
from v2t.errors import ConflictError
from v2t.transaction import Transaction
from v2t.users.service import Caller
from v2t_models.errors import InputError

log = logging.getLogger(__name__)


def set_retention(tx: Transaction, caller: Caller, case_id: UUID, until: date | None) -> Case:
    case = locked(tx, writable(tx, caller, Case, case_id))
    tx.deed.details["was"] = str(case.retain_until or "none")
    retain(tx, case, until)
    return case


def retain(tx: Transaction, case: Case, until: date | None) -> None:
    if until and until < today():
        detail = f"`retain_until`: {until} has passed. It is {today()} in UTC. Check the year."
        raise InputError("date_passed", detail)
    case.retain_until = until
    tx.deed.details["retain_until"] = str(until or "none")


def place_hold(tx: Transaction, caller: Caller, case_id: UUID, reason: str) -> Case:
    """The same hold again changes nothing. Another is refused, so that no one overwrites the reason."""
    case = locked(tx, writable(tx, caller, Case, case_id))
    if not case.on_hold:
        case.hold_reason, case.held_at, case.held_by = reason, now(), caller.id
    elif reason != case.hold_reason:
        raise ConflictError("already_held", "The case is already on hold, for another reason.")
    return case


def lift_hold(tx: Transaction, caller: Caller, case_id: UUID) -> None:
    case = writable(tx, caller, Case, case_id)
    require_admin(caller)
    if not locked(tx, case).on_hold:
        raise ConflictError("not_held", "The case is not on hold.")
    case.hold_reason = case.held_at = case.held_by = None


def locked(tx: Transaction, case: Case) -> Case:
    """The case as it is now. Until the commit, no one else changes it or adds a record to it."""
    tx.lock(case)
    tx.refresh(case, with_for_update=True)  # Only this makes Postgres hold back rows that refer to it.
    return case


def remind_of_due_cases(tx: Transaction) -> None:
    """Once a day for each, until it is erased, held or given another date."""
    unreminded = update(Case).where(
        Case.retention_due, ~Case.on_hold, Case.reminded_on.is_distinct_from(today())
    )
    reminding = unreminded.values(reminded_on=today()).returning(Case.id, Case.retain_until)
    for case_id, until in tx.connection().execute(reminding).all():
        log.warning("Case %s was to be kept until %s. Erase it, or give it another date.", case_id, until)
        tx.log(
            Deed("retention_due", details={"retain_until": str(until)}, case_id=case_id, record_id=case_id)
        )
