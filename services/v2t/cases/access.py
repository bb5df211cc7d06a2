"""Who may see and change what. Every service fetches records by id through here."""

from collections.abc import Sequence
from typing import TypeVar
from uuid import UUID

from sqlalchemy import ColumnElement, select, true

from v2t.cases.tables import CaseRecord, Member
from v2t.database import Record
from v2t.errors import ForbiddenError, NotFoundError
from v2t.runtime import Transaction
from v2t.users.roles import Role
from v2t.users.service import Caller

Guarded = TypeVar("Guarded", bound=Record)
"""A case, or a record of one."""


def visible_to(caller: Caller, table: type[Record]) -> ColumnElement[bool]:
    if caller.role is Role.ADMIN:
        return true()
    case_id = table.case_id if issubclass(table, CaseRecord) else table.id
    return case_id.in_(select(Member.case_id).where(Member.user_id == caller.id).correlate(None))


def readable(tx: Transaction, caller: Caller, table: type[Guarded], record_id: UUID) -> Guarded:
    record = tx.scalar(select(table).where(table.id == record_id, visible_to(caller, table)))
    if record is None:
        raise NotFoundError(table.__name__.lower())
    return record


def all_readable(tx: Transaction, caller: Caller, table: type[Guarded], ids: Sequence[UUID]) -> list[Guarded]:
    """The record of each id, in one query."""
    found = {
        row.id: row for row in tx.scalars(select(table).where(table.id.in_(ids), visible_to(caller, table)))
    }
    if missing := [record_id for record_id in ids if record_id not in found]:
        raise NotFoundError(f"{table.__name__.lower()} as {missing[0]}")
    return [found[record_id] for record_id in ids]


def writable(tx: Transaction, caller: Caller, table: type[Guarded], record_id: UUID) -> Guarded:
    record = readable(tx, caller, table, record_id)
    require_writer(caller)
    return record


def require_writer(caller: Caller) -> None:
    if caller.role is Role.VIEWER:
        raise ForbiddenError("read_only", "A viewer's key can only read.")
