"""Brings a database up to this release's schema, and tells whether it is there."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from filelock import FileLock
from sqlalchemy import Connection, Engine, func, select

from v2t.errors import ConflictError

_POSTGRES_LOCK = int.from_bytes(b"v2t")
_FOLDER = Path(__file__).parent


def upgrade(engine: Engine, revision: str = "head") -> None:
    """Apply the missing migrations, all or none. Processes that start together take turns."""
    with _locked(engine) as connection:
        if not _is_current(connection):
            command.upgrade(config_for(connection), revision)


def require_current(engine: Engine) -> None:
    with engine.connect() as connection:
        if not _is_current(connection):
            raise ConflictError("not_migrated", "The database's schema is out of date. Run `v2t migrate`.")


def head() -> str | None:
    return ScriptDirectory(_FOLDER).get_current_head()


def config_for(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
    return config


def _is_current(connection: Connection) -> bool:
    scripts = ScriptDirectory(_FOLDER)
    revision = MigrationContext.configure(connection).get_current_revision()
    if revision and revision not in {script.revision for script in scripts.walk_revisions()}:
        raise ConflictError("newer_schema", "A later release of v2t wrote this database. Upgrade v2t.")
    return revision == scripts.get_current_head()


@contextmanager
def _locked(engine: Engine) -> Iterator[Connection]:
    if engine.dialect.name != "sqlite":
        with engine.begin() as connection:
            connection.execute(select(func.pg_advisory_xact_lock(_POSTGRES_LOCK)))
            yield connection
        return
    with FileLock(f"{engine.url.database}.lock"), engine.begin() as connection:
        connection.detach()  # Its settings must not return to the pool.
        connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        connection.exec_driver_sql("PRAGMA foreign_keys = OFF")  # SQLite alters a table by copying it.
        connection.exec_driver_sql("BEGIN IMMEDIATE")  # The driver opens no transaction for DDL.
        yield connection
