"""Telling a transaction that an erasure overtook from one that met a fault."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.exc import OperationalError

from v2t.database import Record
from v2t.errors import OvertakenError
from v2t.transaction import Transaction
from v2t_models.errors import InputError

_DEADLOCK = "40P01"


@contextmanager
def naming_races(tx: Transaction) -> Iterator[None]:
    """Records that vanish part-way can fail a transaction in any way: a foreign key, a file, a None."""
    try:
        yield
    except (InputError, OvertakenError):
        raise
    except OperationalError as error:
        if getattr(error.orig, "sqlstate", None) == _DEADLOCK:
            raise OvertakenError from error
        raise
    except Exception as error:
        if _has_lost_a_record(tx):
            raise OvertakenError from error
        raise


def _has_lost_a_record(tx: Transaction) -> bool:
    tx.rollback()
    loaded = [(table, key) for table, key, _ in tx.identity_map.keys() if issubclass(table, Record)]  # noqa: SIM118
    tx.expunge_all()
    return any(tx.get(table, key) is None for table, key in loaded)
