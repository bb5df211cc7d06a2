"""Connections to SQLite or Postgres, and the columns that all tables share."""

import sqlite3
from datetime import UTC, date, datetime
from typing import Any, ClassVar
from uuid import UUID, uuid4

from sqlalchemy import (
    JSON,
    URL,
    DateTime,
    Dialect,
    Double,
    Engine,
    Index,
    MetaData,
    Text,
    TypeDecorator,
    create_engine,
    event,
    make_url,
    text,
)
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from v2t.pinging import ping_when_in_doubt
from v2t.settings import Settings

_OUTAGE_STATES = ("08", "57P", "53300")
"""Postgres's for a lost connection, a shutdown and too many clients. A failure to connect has none."""


def now() -> datetime:
    return datetime.now(UTC)


def today() -> date:
    return now().date()


class UtcDateTime(TypeDecorator[datetime]):
    """A moment that comes back in UTC from both databases. SQLite keeps no zone."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=value.tzinfo or UTC).astimezone(UTC)


class Ids(TypeDecorator[tuple[UUID, ...]]):
    """A few ids in one column, as a JSON list."""

    impl = JSON
    cache_ok = True

    def process_bind_param(self, value: tuple[UUID, ...] | None, dialect: Dialect) -> list[str]:
        return [str(each) for each in value or ()]

    def process_result_value(self, value: list[str] | None, dialect: Dialect) -> tuple[UUID, ...]:
        return tuple(map(UUID, value or ()))


class Base(DeclarativeBase):
    type_annotation_map: ClassVar[dict[Any, Any]] = {datetime: UtcDateTime, float: Double, str: Text}
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        }
    )


class Record(Base):
    """A row that callers can name and page through."""

    __abstract__ = True

    id: Mapped[UUID] = mapped_column(primary_key=True, default=uuid4, sort_order=-2)
    created_at: Mapped[datetime] = mapped_column(default=now, sort_order=-2)


class Labelled:
    """The column of a row that its caller can attach their own data to."""

    caller_metadata: Mapped[dict[str, Any]] = mapped_column(
        "metadata", JSON, default=dict, server_default="{}"
    )


def metadata_index(table: str) -> Index:
    contents = text("(metadata::jsonb)")
    return Index(f"ix_{table}_metadata", contents, postgresql_using="gin").ddl_if(dialect="postgresql")


def connect(settings: Settings) -> Engine:
    url = _url(settings)
    is_sqlite = url.get_backend_name() == "sqlite"
    engine = create_engine(
        url,
        connect_args={"timeout": 30} if is_sqlite else {"connect_timeout": 10},
        hide_parameters=True,  # Keeps people's words out of logs.
    )
    if is_sqlite:
        event.listen(engine, "connect", _set_up_sqlite)
    else:
        ping_when_in_doubt(engine)
    return engine


def is_outage(error: BaseException) -> bool:
    """Whether the database was away or busy, as against refusing what it was asked."""
    if not isinstance(error, OperationalError):
        return False
    if isinstance(error.orig, sqlite3.Error):
        return error.orig.sqlite_errorname.startswith("SQLITE_BUSY")
    return (getattr(error.orig, "sqlstate", None) or _OUTAGE_STATES[0]).startswith(_OUTAGE_STATES)


def _url(settings: Settings) -> URL:
    if settings.database_url is None:
        return URL.create("sqlite", database=str(settings.folder("records") / "v2t.sqlite"))
    url = make_url(settings.database_url)
    return url.set(drivername="postgresql+psycopg") if url.drivername in {"postgres", "postgresql"} else url


def _set_up_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON")  # Deleted rows are overwritten with zeros.
