"""Reading tables whose rows may be mangled, in batches that each hold a connection only briefly."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeVar
from uuid import UUID

from sqlalchemy import ColumnElement, Connection, Engine, select, type_coerce
from sqlalchemy.exc import DBAPIError
from sqlalchemy.types import NullType

from v2t.database import Record
from v2t.verification.report import Fault, Report

Key = TypeVar("Key")
Value = TypeVar("Value")

BATCH = 500

_MANGLED = (ValueError, TypeError, AttributeError, OverflowError, RecursionError, DBAPIError)


def read_each(
    engine: Engine, read: Callable[[Connection, Sequence[Key]], Mapping[Key, Value]], keys: Sequence[Key]
) -> Mapping[Key, Value | None]:
    """None for each that cannot be read, which it finds by halving. A lost connection is still an error."""
    with engine.connect() as connection:
        try:
            return read(connection, keys)
        except _MANGLED as error:
            if isinstance(error, DBAPIError) and error.connection_invalidated:
                raise
    if len(keys) == 1:
        return {keys[0]: None}
    half = len(keys) // 2
    return {**read_each(engine, read, keys[:half]), **read_each(engine, read, keys[half:])}


def batches(
    engine: Engine, report: Report, table: type[Record], which: ColumnElement[bool], *columns: Any
) -> Iterator[dict[UUID, Sequence[Any]]]:
    """The values of the columns, by id. They must be such as any row has, like the result of a comparison."""
    raw_id = type_coerce(table.id, NullType())
    first = query = select(raw_id, *columns).where(which).order_by(table.id).limit(BATCH)
    while True:
        with engine.connect() as connection:
            rows = connection.execute(query).all()
        if not rows:
            return
        batch: dict[UUID, Sequence[Any]] = {}
        for stored_id, *values in rows:
            try:
                batch[UUID(str(stored_id))] = values
            except ValueError:
                detail = f"A row of `{table.__tablename__}` has {stored_id!r:.80} for its id."
                report.faults.append(Fault("row_unreadable", detail))
        yield batch
        query = first.where(raw_id > rows[-1][0])
