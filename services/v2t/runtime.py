"""A process's connections to the database, the file store and the broker."""

from collections.abc import Iterator
from contextlib import contextmanager

from v2t import tables as tables  # Foreign keys resolve only in a process that knows every table.
from v2t.audit.chain import append
from v2t.audit.deeds import Deed
from v2t.database import connect
from v2t.erasure.races import naming_races
from v2t.files.folder_store import FolderStore
from v2t.files.store import Store
from v2t.jobs.broker import Broker
from v2t.settings import Settings
from v2t.transaction import Transaction


class Runtime:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.revision: str | None = None
        """Of the schema that this process checked when it started."""
        self.engine = connect(settings)
        self.store: Store = FolderStore(settings.folder("files"))
        self.broker = Broker(settings)

    @contextmanager
    def transaction(self, deed: Deed | None = None) -> Iterator[Transaction]:
        """Commit when the block ends, together with the deed's audit entry, and only then wake a worker.

        Files stored by a block that fails are removed. Those of a commit that fails are kept, because a
        commit whose reply was lost may have happened.
        """
        with Transaction(self.engine, self.store, deed) as tx, naming_races(tx):
            try:
                yield tx
                tx.flush()
                if deeds := tx.deeds:
                    append(tx, deeds)
            except BaseException:
                for key in tx.stored_keys:
                    self.store.delete(key)
                raise
            tx.commit()
        if tx.wakes_worker:
            self.broker.wake_worker()
