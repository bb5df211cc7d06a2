"""A process's connections to the database, the file store and the broker."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Engine, update
from sqlalchemy.orm import Session

from v2t import tables as tables  # Foreign keys resolve only in a process that knows every table.
from v2t.database import Record, connect
from v2t.files.store import FolderStore
from v2t.jobs.broker import Broker
from v2t.settings import Settings


class Transaction(Session):
    """A session that also keeps the file store and the broker in step with its commit."""

    def __init__(self, engine: Engine, store: FolderStore) -> None:
        super().__init__(engine, expire_on_commit=False)
        self.store = store
        self.stored_keys: list[str] = []
        self.wakes_worker = False

    def insert(self, record: Record) -> None:
        """Add the record, and fill in its id and defaults."""
        self.add(record)
        self.flush()

    def lock(self, record: Record) -> None:
        """Make others who lock the record wait for this commit. It writes, as SQLite has no FOR UPDATE."""
        table = type(record)
        self.execute(update(table).where(table.id == record.id).values(created_at=table.created_at))


class Runtime:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.engine = connect(settings)
        self.store = FolderStore(settings.folder("files"))
        self.broker = Broker(settings)

    @contextmanager
    def transaction(self) -> Iterator[Transaction]:
        """Commit when the block ends, and only then wake a worker.

        Files stored by a block that fails are removed. Those of a commit that fails are kept, because a
        commit whose reply was lost may have happened.
        """
        with Transaction(self.engine, self.store) as tx:
            try:
                yield tx
                tx.flush()
            except BaseException:
                for key in tx.stored_keys:
                    self.store.delete(key)
                raise
            tx.commit()
        if tx.wakes_worker:
            self.broker.wake_worker()
