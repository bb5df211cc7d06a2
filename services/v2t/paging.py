"""Lists, oldest first, a page at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Generic, TypeVar
from uuid import UUID

from sqlalchemy import ColumnElement, select, tuple_

from v2t.database import Record
from v2t.runtime import Transaction
from v2t_models.errors import InputError

Item = TypeVar("Item")
Row = TypeVar("Row", bound=Record)

_CURSOR_TIME = "%Y%m%d%H%M%S%f"


@dataclass(frozen=True)
class Paging:
    limit: int = 100
    cursor: str | None = None


@dataclass(frozen=True)
class Page(Generic[Item]):
    items: Sequence[Item]
    next: str | None


def page_of(tx: Transaction, table: type[Row], paging: Paging, *conditions: ColumnElement[bool]) -> Page[Row]:
    query = select(table).where(*conditions).order_by(table.created_at, table.id)
    if paging.cursor:
        query = query.where(tuple_(table.created_at, table.id) > _position(paging.cursor))
    rows = tx.scalars(query.limit(paging.limit + 1)).all()
    items = rows[: paging.limit]
    return Page(items, _cursor(items[-1]) if len(rows) > paging.limit else None)


def _cursor(row: Record) -> str:
    return f"{row.created_at:{_CURSOR_TIME}}-{row.id.hex}"


def _position(cursor: str) -> tuple[datetime, UUID]:
    time, _, row_id = cursor.partition("-")
    try:
        return datetime.strptime(time, _CURSOR_TIME).replace(tzinfo=UTC), UUID(row_id)
    except ValueError:
        raise InputError("bad_cursor", "The cursor must be the `next` of an earlier page.") from None
