"""Entries as JSON values, from which anyone can recompute their hashes."""

from collections.abc import Iterator
from typing import Any
from uuid import UUID

from sqlalchemy import Select, func, select

from v2t.audit.chain import shown
from v2t.audit.tables import Entry
from v2t.errors import ConflictError
from v2t.runtime import Runtime
from v2t.transaction import Transaction

_BATCH = 500


def extract(runtime: Runtime, case_id: UUID | None = None, after: int = 0) -> Iterator[dict[str, Any]]:
    """Of one case or of all, oldest first, as the log stood when the first was asked for.

    No connection is held while the caller has an entry.
    """
    with runtime.transaction() as tx:
        last = tx.scalar(select(func.max(Entry.sequence))) or 0
    wanted = select(Entry.__table__).where(Entry.sequence <= last).order_by(Entry.sequence).limit(_BATCH)
    if case_id:
        wanted = wanted.where(Entry.case_id == case_id)
    while True:
        with runtime.transaction() as tx:
            entries = entries_of(tx, wanted.where(Entry.sequence > after))
        if not entries:
            return
        yield from entries
        after = entries[-1]["sequence"]


def entries_of(tx: Transaction, query: Select[*tuple[Any, ...]]) -> list[dict[str, Any]]:
    try:
        return list(map(shown, tx.execute(query).mappings()))
    except (ValueError, TypeError):
        detail = "An entry of the log cannot be read. Ask an admin to run `v2t verify`, which names it."
        raise ConflictError("entry_unreadable", detail) from None
