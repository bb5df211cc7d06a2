"""Copying every row between a database and a SQLite file of the same schema.

Values go as the databases hold them, past the service's own types, so no JSON is ever rewritten.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any
from uuid import UUID

from sqlalchemy import JSON, URL, Connection, Engine, MetaData, Table, Text, cast, create_engine, select

from v2t.audit.heads import KeptHead, current_head
from v2t.files.tables import File

Migrate = Callable[[Engine], None]
"""Brings a database up to this release's schema."""

_BATCH = 100
_FOR_SQLITE: dict[type, Callable[[Any], str]] = {
    UUID: lambda value: value.hex,
    datetime: lambda value: f"{value.astimezone(UTC):%Y-%m-%d %H:%M:%S.%f}",
    date: date.isoformat,
}


@contextmanager
def opened(path: Path) -> Iterator[Engine]:
    engine = create_engine(URL.create("sqlite", database=str(path)), hide_parameters=True)
    try:
        yield engine
    finally:
        engine.dispose()


def save_records(engine: Engine, path: Path, migrate: Migrate) -> None:
    """As they are at one moment, into an empty file. No writer is held up."""
    with engine.connect() as source:
        if engine.dialect.name == "sqlite":
            source.exec_driver_sql("VACUUM INTO ?", (str(path),))
            return
        source.execution_options(isolation_level="REPEATABLE READ", postgresql_readonly=True)
        with opened(path) as copy:
            migrate(copy)
            with copy.connect() as target:
                target.exec_driver_sql("PRAGMA journal_mode = DELETE")  # So that it is one file.
                copy_rows(source, target)
                target.commit()


def stored_files(path: Path) -> Iterator[tuple[str, str]]:
    """The key and the SHA-256 of each that these records name."""
    with opened(path) as engine, engine.connect() as connection:
        yield from connection.execute(select(File.key, File.sha256))


def audit_head(path: Path) -> KeptHead:
    with opened(path) as engine, engine.connect() as connection:
        return current_head(connection)


def tables_of(connection: Connection) -> list[Table]:
    """Each comes after those that it refers to."""
    reflected = MetaData()
    reflected.reflect(connection)
    return [table for table in reflected.sorted_tables if table.name != "alembic_version"]


def has_rows(connection: Connection, table: Table) -> bool:
    return bool(connection.scalar(select(select(table).exists())))


def copy_rows(source: Connection, target: Connection) -> None:
    """In place of the rows that the migrations put in the target. One of the two is SQLite."""
    for table in tables_of(target):
        if has_rows(target, table):
            target.execute(table.delete())
        write = _insert if target.dialect.name == "sqlite" else _copy
        write(target, table, _batches(source, table))


def _batches(source: Connection, table: Table) -> Iterator[list[tuple[Any, ...]]]:
    """Of values in SQLite's forms, all of which Postgres reads as text."""
    columns = (cast(each, Text) if isinstance(each.type, JSON) else each for each in table.columns)
    query = str(select(*columns).compile(source))
    with source.exec_driver_sql(query, execution_options={"stream_results": True}) as rows:
        for batch in rows.partitions(_BATCH):
            yield [tuple(map(_for_sqlite, row)) for row in batch]


def _for_sqlite(value: object) -> object:
    convert = _FOR_SQLITE.get(type(value))
    return convert(value) if convert else value


def _insert(target: Connection, table: Table, batches: Iterator[list[tuple[Any, ...]]]) -> None:
    statement = str(table.insert().compile(target))
    target.exec_driver_sql("PRAGMA defer_foreign_keys = ON")  # A job may come before the one it waits for.
    for batch in batches:
        target.exec_driver_sql(statement, batch)


def _copy(target: Connection, table: Table, batches: Iterator[list[tuple[Any, ...]]]) -> None:
    """One statement, at whose end Postgres checks the foreign keys."""
    quote = target.dialect.identifier_preparer.quote
    names = ", ".join(quote(column.name) for column in table.columns)
    target.exec_driver_sql("SET LOCAL TIME ZONE 'UTC'")
    driver: Any = target.connection.driver_connection
    with driver.cursor() as cursor, cursor.copy(f"COPY {quote(table.name)} ({names}) FROM STDIN") as copy:
        for batch in batches:
            for row in batch:
                copy.write_row(row)
