"""Reading the log, a page at a time."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from sqlalchemy import ColumnElement, Text, cast, select

from v2t.audit.deeds import Outcome
from v2t.audit.extract import entries_of
from v2t.audit.heads import KeptHead, current_head
from v2t.audit.tables import Entry
from v2t.cases.access import readable, require_admin
from v2t.cases.tables import Case
from v2t.paging import Page, Paging
from v2t.transaction import Transaction
from v2t.users.service import Caller
from v2t_models.errors import InputError

_CURSOR = re.compile(r"([0-9]{1,18})-([0-9]{1,18})")


@dataclass(frozen=True)
class Query:
    limit: int = Paging.limit
    cursor: str | None = None
    order: str = "oldest"
    after_sequence: int = 0
    since: datetime | None = None
    before: datetime | None = None
    action: str | None = None
    actor: str | None = None
    actor_id: UUID | None = None
    outcome: Outcome | None = None
    record_id: UUID | None = None
    mentions: UUID | None = None
    case_id: UUID | None = None


def case_entries(tx: Transaction, caller: Caller, case_id: UUID, query: Query) -> Page[dict[str, Any]]:
    return _page(tx, query, Entry.case_id == readable(tx, caller, Case, case_id).id)


def all_entries(tx: Transaction, caller: Caller, query: Query) -> Page[dict[str, Any]]:
    """It looks up no case, so it serves one that was erased."""
    require_admin(caller)
    tx.deed.case_id = query.case_id
    return _page(tx, query)


def head_for(tx: Transaction, caller: Caller) -> KeptHead:
    require_admin(caller)
    return current_head(tx)


def _page(tx: Transaction, query: Query, *conditions: ColumnElement[bool]) -> Page[dict[str, Any]]:
    """The cursor holds both ends of what is left. Reading a page adds an entry, so the end must stay put."""
    after, last = _ends(query.cursor) if query.cursor else (query.after_sequence, current_head(tx).sequence)
    newest_first = query.order == "newest"
    wanted = select(Entry.__table__).where(
        Entry.sequence.between(after + 1, last), *conditions, *_filters(query)
    )
    wanted = wanted.order_by(Entry.sequence.desc() if newest_first else Entry.sequence).limit(query.limit + 1)
    entries = entries_of(tx, wanted)
    if len(entries) <= query.limit:
        return Page(entries, None)
    following = entries.pop()["sequence"]
    return Page(entries, f"{after}-{following}" if newest_first else f"{following - 1}-{last}")


def _filters(query: Query) -> Iterator[ColumnElement[bool]]:
    for name in ("action", "actor", "actor_id", "outcome", "record_id", "case_id"):
        if (value := getattr(query, name)) is not None:
            yield getattr(Entry, name) == value
    if query.since:
        yield Entry.at >= query.since
    if query.before:
        yield Entry.at < query.before
    if query.mentions:
        yield (Entry.record_id == query.mentions) | cast(Entry.details, Text).contains(str(query.mentions))


def _ends(cursor: str) -> tuple[int, int]:
    if not (found := _CURSOR.fullmatch(cursor)):
        raise InputError("bad_cursor", "The cursor must be the `next` of an earlier page.")
    return int(found[1]), int(found[2])
