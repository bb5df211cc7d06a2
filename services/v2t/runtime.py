"""A process's connections to the database, the file store and the broker."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from sqlalchemy.exc import DBAPIError

from v2t import tables as tables  # Foreign keys resolve only in a process that knows every table.
from v2t.audit.chain import append
from v2t.audit.deeds import Deed
from v2t.database import connect
from v2t.erasure.races import naming_races
from v2t.files.choice import open_store
from v2t.files.faults import is_disk_full
from v2t.jobs.broker import Broker
from v2t.settings import Settings
from v2t.transaction import Transaction


class Runtime:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.revision: str | None = None
        """Of the schema that this process checked when it started."""
        self.engine = connect(settings)
        self.store = open_store(settings)
        self.broker = Broker(settings)

    @contextmanager
    def transaction(self, deed: Deed | None = None) -> Iterator[Transaction]:
        """Commit when the block ends, together with the deed's audit entry, and only then wake workers.

        Files stored by a block that fails are removed. Those of a commit that fails are kept, because a
        commit whose reply was lost may have happened, unless it failed for want of space.
        """
        with Transaction(self.engine, self.store, deed) as tx, naming_races(tx):
            try:
                yield tx
                tx.flush()
                if deeds := tx.deeds:
                    append(tx, deeds)
            except BaseException:
                self._discard(tx.stored_keys)
                raise
            try:
                tx.commit()
            except DBAPIError as error:
                if is_disk_full(error):
                    self._discard(tx.stored_keys)
                raise
        self.broker.wake(tx.wakes)

    def _discard(self, keys: list[str]) -> None:
        with suppress(OSError):  # The store may be what failed, and the first error is the one to report.
            for key in keys:
                self.store.delete(key)
