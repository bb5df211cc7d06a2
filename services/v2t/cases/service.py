from datetime import date
from uuid import UUID

from sqlalchemy import delete, select

from v2t.cases.access import readable, require_writer, visible_to, writable
from v2t.cases.retention import retain
from v2t.cases.tables import Case, Member
from v2t.errors import NotFoundError
from v2t.paging import Page, Paging, page_of
from v2t.transaction import Transaction
from v2t.users.service import Caller, user_named
from v2t_models.errors import InputError


def open_case(
    tx: Transaction, caller: Caller, reference: str, authority: str, retain_until: date | None = None
) -> Case:
    require_writer(caller)
    case = Case(created_by=caller.id, reference=reference, authority=authority)
    retain(tx, case, retain_until)
    tx.insert(case)
    tx.insert(Member(case_id=case.id, created_by=caller.id, user_id=caller.id))
    tx.deed.record_id = case.id
    return case


def list_cases(tx: Transaction, caller: Caller, paging: Paging) -> Page[Case]:
    return page_of(tx, Case, paging, visible_to(caller, Case))


def add_member(tx: Transaction, caller: Caller, case_id: UUID, name: str) -> Member:
    """Open the case to a user. Adding a member again changes nothing."""
    tx.lock(writable(tx, caller, Case, case_id))
    user = user_named(tx, name)
    if user is None:
        raise InputError("unknown_user", f"No user is named {name!r}. Give the name that their /v1/me shows.")
    member = tx.scalar(select(Member).filter_by(case_id=case_id, user_id=user.id))
    if member is None:
        member = Member(case_id=case_id, created_by=caller.id, user=user)
        tx.insert(member)
    tx.deed.details["user_id"] = str(user.id)
    return member


def list_members(tx: Transaction, caller: Caller, case_id: UUID, paging: Paging) -> Page[Member]:
    return page_of(tx, Member, paging, Member.case_id == readable(tx, caller, Case, case_id).id)


def remove_member(tx: Transaction, caller: Caller, case_id: UUID, member_id: UUID) -> None:
    writable(tx, caller, Case, case_id)
    removal = delete(Member).filter_by(case_id=case_id, id=member_id).returning(Member.user_id)
    if not (user_id := tx.scalar(removal)):
        raise NotFoundError("member")
    tx.deed.details["user_id"] = str(user_id)
