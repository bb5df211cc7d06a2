"""Entries as JSON values, from which anyone can recompute their hashes."""

from collections.abc import Iterator
from typing import Any
from uuid import UUID

from sqlalchemy import func, select

from v2t.audit.chain import shown
from v2t.audit.tables import Entry
from v2t.runtime import Runtime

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
            rows = tx.execute(wanted.where(Entry.sequence > after)).mappings().all()
        if not rows:
            return
        yield from map(shown, rows)
        after = rows[-1]["sequence"]
