"""Replacing a pooled Postgres connection that has died, before a transaction is given it.

SQLAlchemy's `pool_pre_ping` asks the server before every transaction, and a clip takes over twenty.
"""

import select
import time
from functools import partial
from typing import Any

from sqlalchemy import Dialect, Engine, event
from sqlalchemy.exc import InvalidatePoolError
from sqlalchemy.pool import ConnectionPoolEntry

_TRUSTED_SECONDS = 1.0
"""A server that is lost without a word cannot be back so soon, so a ping would save nothing."""


def ping_when_in_doubt(engine: Engine) -> None:
    event.listen(engine, "checkin", _note_return)
    event.listen(engine, "checkout", partial(_check, engine.dialect))


def _note_return(_: object, entry: ConnectionPoolEntry) -> None:
    entry.info["returned_at"] = time.monotonic()


def _check(dialect: Dialect, connection: Any, entry: ConnectionPoolEntry, _: object) -> None:
    now = time.monotonic()
    try:
        if now - entry.info.get("returned_at", now) > _TRUSTED_SECONDS or _has_spoken(connection.fileno()):
            dialect.do_ping(connection)
    except dialect.loaded_dbapi.Error as error:
        raise InvalidatePoolError from error


def _has_spoken(descriptor: int) -> bool:
    """A server has nothing to say on an idle connection, unless it is closing it."""
    poller = select.poll()
    poller.register(descriptor, select.POLLIN)
    return bool(poller.poll(0))
