"""Faults of the disk or the store. They are nobody's input, and they pass when an operator mends them."""

import errno
import sqlite3

from sqlalchemy.exc import DBAPIError

FULL = "The service's disk is full. Nothing was stored. Try again when there is room."
_POSTGRES_DISK_FULL = "53100"


class StoreUnavailableError(OSError):
    """The store did not answer, or refused the service."""


class DamagedFileError(OSError):
    """The store gave other bytes than it was given."""


def is_disk_full(error: BaseException) -> bool:
    """Of any disk: the store's, this machine's or the database's. What was being written was not."""
    if isinstance(error, DBAPIError):
        codes = (getattr(error.orig, "sqlite_errorcode", None), getattr(error.orig, "sqlstate", None))
        return sqlite3.SQLITE_FULL in codes or _POSTGRES_DISK_FULL in codes
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)
