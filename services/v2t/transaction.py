from typing import Any

from sqlalchemy import Engine, event, update
from sqlalchemy.orm import Session

from v2t.audit.deeds import Deed
from v2t.database import Labelled, Record
from v2t.files.store import Store
from v2t.files.tables import File
from v2t.jobs.queues import Queue


class Transaction(Session):
    """A session that also keeps the file store, the audit log and the broker in step with its commit."""

    def __init__(self, engine: Engine, store: Store, deed: Deed | None) -> None:
        super().__init__(engine, expire_on_commit=False)
        self.store = store
        self.stored_keys: list[str] = []
        self.wakes: list[Queue] = []
        """A worker of each is woken after the commit."""
        self.caller_metadata: dict[str, Any] | None = None
        """For the records that it makes."""
        self.deed = deed or Deed("store_file")
        """It gathers the records that the transaction uses and makes."""
        self._is_logged = deed is not None
        self._further: list[Deed] = []

    def insert(self, record: Record) -> None:
        """Add the record, and fill in its id and defaults."""
        self.add(record)
        self.flush()

    def lock(self, record: Record) -> None:
        """Make others who lock the record wait for this commit. It writes, as SQLite has no FOR UPDATE."""
        table = type(record)
        self.execute(update(table).where(table.id == record.id).values(created_at=table.created_at))

    def log(self, deed: Deed) -> None:
        """Write a further entry at the commit."""
        self._further.append(deed)

    @property
    def deeds(self) -> list[Deed]:
        """No file is stored without an entry that has its hash."""
        deed = self.deed
        is_due = self._is_logged and (bool(deed.made) or not deed.only_if_made)
        return [deed] * (is_due or any(isinstance(each, File) for each in deed.made)) + self._further


@event.listens_for(Transaction, "transient_to_pending")
def _note(tx: Transaction, row: object) -> None:
    if isinstance(row, Labelled) and tx.caller_metadata is not None:
        row.caller_metadata = tx.caller_metadata
    if isinstance(row, Record):
        tx.deed.made.append(row)
