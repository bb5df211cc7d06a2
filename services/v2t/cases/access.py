"""Who may see and change what. Every service fetches records by id through here."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeVar
from uuid import UUID

from sqlalchemy import BindParameter, ColumnElement, Select, bindparam, select, true

from v2t.cases.tables import CaseRecord, Member
from v2t.database import Record
from v2t.errors import ForbiddenError, NotFoundError
from v2t.transaction import Transaction
from v2t.users.roles import Role
from v2t.users.service import Caller

Guarded = TypeVar("Guarded", bound=Record)
"""A case, or a record of one."""


def visible_to(caller: Caller, table: type[Record]) -> ColumnElement[bool]:
    return _visible(caller.role, caller.id, table)


def readable(tx: Transaction, caller: Caller, table: type[Guarded], record_id: UUID) -> Guarded:
    return _fetched(tx, caller, table, [record_id], lambda _: table.__name__.lower())[0]


def all_readable(tx: Transaction, caller: Caller, table: type[Guarded], ids: Sequence[UUID]) -> list[Guarded]:
    """The record of each id, in one query."""
    return _fetched(tx, caller, table, ids, lambda missing: f"{table.__name__.lower()} as {missing}")


def writable(tx: Transaction, caller: Caller, table: type[Guarded], record_id: UUID) -> Guarded:
    record = readable(tx, caller, table, record_id)
    require_writer(caller)
    return record


def require_writer(caller: Caller) -> None:
    if caller.role is Role.VIEWER:
        raise ForbiddenError("read_only", "A viewer's key can only read.")


def require_admin(caller: Caller) -> None:
    if caller.role is not Role.ADMIN:
        raise ForbiddenError("admin_only", "Only an admin may do this.")


def _fetched(
    tx: Transaction, caller: Caller, table: type[Guarded], ids: Sequence[UUID], noun: Callable[[UUID], str]
) -> list[Guarded]:
    """Each goes in the audit entry, even one that is denied, so that its case's log shows the attempt."""
    rows = tx.execute(_by_ids(caller.role, table), {"user_id": caller.id, "ids": ids}).all()
    found = {record.id: (record, is_visible) for record, is_visible in rows}
    for record_id in ids:
        record, is_visible = found.get(record_id, (None, False))
        if record is not None:
            tx.deed.used.append(record)
        if not is_visible:
            raise NotFoundError(noun(record_id))
    return [found[record_id][0] for record_id in ids]


@cache
def _by_ids(role: Role, table: type[Record]) -> Select[Any, bool]:
    is_visible = _visible(role, bindparam("user_id"), table)
    return select(table, is_visible).where(table.id.in_(bindparam("ids", expanding=True)))


def _visible(role: Role, user_id: UUID | BindParameter[UUID], table: type[Record]) -> ColumnElement[bool]:
    if role is Role.ADMIN:
        return true()
    case_id = table.case_id if issubclass(table, CaseRecord) else table.id
    return case_id.in_(select(Member.case_id).where(Member.user_id == user_id).correlate(None))
