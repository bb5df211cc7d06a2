"""Lists in order of creation, filtered, a page at a time."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Generic, TypeVar
from uuid import UUID

from sqlalchemy import ColumnElement, Text, cast, desc, or_, select, tuple_
from sqlalchemy.dialects.postgresql import JSONB

from v2t.database import Labelled, Record
from v2t.transaction import Transaction
from v2t_models.errors import InputError

Item = TypeVar("Item")
Row = TypeVar("Row", bound=Record)

_CURSOR_TIME = "%Y%m%d%H%M%S%f"


@dataclass(frozen=True)
class Paging:
    limit: int = 100
    cursor: str | None = None
    newest_first: bool = False
    created_after: datetime | None = None
    created_before: datetime | None = None
    metadata: str | None = None
    """NAME=VALUE."""
    equal: Mapping[str, object] = field(default_factory=dict)
    """Values that columns must have, by the columns' names."""


@dataclass(frozen=True)
class Page(Generic[Item]):
    items: Sequence[Item]
    next: str | None


def page_of(tx: Transaction, table: type[Row], paging: Paging, *conditions: ColumnElement[bool]) -> Page[Row]:
    order = table.created_at, table.id
    query = select(table).where(*conditions, *_filters(tx, table, paging))
    query = query.order_by(*(map(desc, order) if paging.newest_first else order))
    if paging.cursor:
        position = _position(paging.cursor)
        query = query.where(tuple_(*order) < position if paging.newest_first else tuple_(*order) > position)
    rows = tx.scalars(query.limit(paging.limit + 1)).all()
    items = rows[: paging.limit]
    return Page(items, _cursor(items[-1]) if len(rows) > paging.limit else None)


def _filters(tx: Transaction, table: type[Record], paging: Paging) -> Iterator[ColumnElement[bool]]:
    if paging.created_after:
        yield table.created_at > paging.created_after
    if paging.created_before:
        yield table.created_at < paging.created_before
    if paging.metadata and issubclass(table, Labelled):
        yield _labelled(tx, table, *paging.metadata.split("=", 1))
    for column, value in paging.equal.items():
        yield getattr(table, column) == value


def _labelled(tx: Transaction, table: type[Labelled], name: str, text: str) -> ColumnElement[bool]:
    """Postgres has an index of what metadata contains. SQLite reads the case's rows."""
    if tx.get_bind().dialect.name == "sqlite":
        return cast(table.caller_metadata[name].as_string(), Text) == text
    values = [text, int(text)] if re.fullmatch("0|-?[1-9][0-9]*", text) else [text]
    return or_(*(cast(table.caller_metadata, JSONB).contains({name: value}) for value in values))


def _cursor(row: Record) -> str:
    return f"{row.created_at:{_CURSOR_TIME}}-{row.id.hex}"


def _position(cursor: str) -> tuple[datetime, UUID]:
    time, _, row_id = cursor.partition("-")
    try:
        return datetime.strptime(time, _CURSOR_TIME).replace(tzinfo=UTC), UUID(row_id)
    except ValueError:
        raise InputError("bad_cursor", "The cursor must be the `next` of an earlier page.") from None
