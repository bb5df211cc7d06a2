"""Leaving no copy of deleted rows in SQLite's files. Postgres has a vacuum of its own."""

import logging

from sqlalchemy import Connection, Engine

MOST_REWRITTEN_BYTES = 512 * 2**20
"""Every writer waits while the database is rewritten, so a larger one is left for the operator."""
PATIENCE_MS = 5000

log = logging.getLogger(__name__)


def scrub(engine: Engine) -> None:
    """`secure_delete` zeroes a row, but not the old copies that SQLite left when it moved the row."""
    if engine.dialect.name != "sqlite":
        return
    with engine.connect() as connection:
        connection.detach()  # Its settings must not return to the pool.
        connection.exec_driver_sql(f"PRAGMA busy_timeout = {PATIENCE_MS}")
        connection.exec_driver_sql("PRAGMA temp_store = MEMORY")  # Else its copy is made outside the home.
        _empty_log(connection)
        if _used_bytes(connection) > MOST_REWRITTEN_BYTES:
            log.warning("The database is too large to rewrite while in use. Run VACUUM at a quiet time.")
            return
        connection.exec_driver_sql("VACUUM")
        _empty_log(connection)


def _empty_log(connection: Connection) -> None:
    is_busy, *_ = connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one()
    if is_busy:
        raise TimeoutError("A reader is still using the write-ahead log.")


def _used_bytes(connection: Connection) -> int:
    names = "page_count", "freelist_count", "page_size"
    pages, free, size = (int(connection.exec_driver_sql(f"PRAGMA {name}").scalar_one()) for name in names)
    return (pages - free) * size
