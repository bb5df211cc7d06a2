"""The records that go with an erasure. The database gathers them itself, in a temporary table."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    Exists,
    Integer,
    MetaData,
    Select,
    Table,
    Text,
    Uuid,
    delete,
    exists,
    insert,
    literal,
    select,
)

from v2t.erasure.links import deciding_columns, kind_of, record_column, references
from v2t.files.tables import File
from v2t.tables import metadata

_REACHED = Table(
    "reached",
    MetaData(),
    Column("kind", Text, primary_key=True),
    Column("id", Uuid, primary_key=True),
    Column("step", Integer, nullable=False),
    prefixes=["TEMPORARY"],
    sqlite_with_rowid=False,
)


class Reach:
    """For one transaction, which has already written. Its rollback, or `delete`, drops the table."""

    def __init__(self, connection: Connection, *roots: Select[Any]) -> None:
        """Each root selects one column of ids."""
        self._connection, self._step = connection, 0
        self._tables = metadata.sorted_tables
        _REACHED.create(connection)
        kinds = {kind for root in roots for kind in self._added(root)}
        while kinds:
            connection.exec_driver_sql(f"ANALYZE {_REACHED.name}")  # Or the planner has to guess its size.
            self._step += 1
            kinds = {kind for ids in self._dependants(kinds) for kind in self._added(ids)}
        for ids in self._unheld_files():
            self._added(ids)

    def holds(self, column: Any) -> ColumnElement[bool]:
        """Whether the column names a record that goes."""
        return column.in_(_ids_like(column))  # type: ignore[no-any-return]

    def by_table(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for kind, record_id in self._connection.execute(select(_REACHED.c.kind, _REACHED.c.id)):
            found.setdefault(kind, []).append(str(record_id))
        return found

    def delete(self) -> None:
        """Rows of one table that refer to each other go in one statement, which both databases allow."""
        for table in reversed(self._tables):
            for column in deciding_columns(table):
                self._connection.execute(delete(table).where(self.holds(column)))
        _REACHED.drop(self._connection)

    def _dependants(self, kinds: set[str]) -> Iterator[Select[Any]]:
        """Of the records that the last step added, which are of these kinds."""
        for table in self._tables:
            record = record_column(table)
            for column in references(table):
                if record is not None and column is not record and kind_of(column) in kinds:
                    newest = _ids_like(column).where(_REACHED.c.step == self._step - 1)
                    yield select(record).where(column.in_(newest))

    def _unheld_files(self) -> Iterator[Select[Any]]:
        """Those that a row which goes refers to, and no row that stays."""
        files = File.__tablename__
        holders = [
            column for table in self._tables for column in references(table) if kind_of(column) == files
        ]
        unheld = [~exists().where(holder == File.id, *_staying(holder.table)) for holder in holders]
        for holder in holders:
            for column in deciding_columns(holder.table):
                named = select(holder).where(self.holds(column)).correlate(None)
                yield select(File.id).where(File.id.in_(named), *unheld)

    def _added(self, ids: Select[Any]) -> set[str]:
        """Their kind, if any of them is new."""
        column: Any = ids.selected_columns[0]
        kind = kind_of(column)
        new = ids.where(~_is_reached(column)).add_columns(literal(kind), literal(self._step)).distinct()
        adding = insert(_REACHED).from_select(["id", "kind", "step"], new)
        count = self._connection.execute(adding.execution_options(preserve_rowcount=True)).rowcount
        return {kind} if count else set()


def _ids_like(column: Any) -> Select[Any]:
    return select(_REACHED.c.id).where(_REACHED.c.kind == kind_of(column)).correlate(None)


def _staying(table: Table) -> list[ColumnElement[bool]]:
    return [~_is_reached(column) for column in deciding_columns(table)]


def _is_reached(column: Any) -> Exists:
    """For use under NOT, where Postgres would run a large IN once for every row."""
    return exists().where(_REACHED.c.kind == kind_of(column), _REACHED.c.id == column)
