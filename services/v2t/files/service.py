import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import Self
from uuid import UUID, uuid4

from v2t.files.faults import DamagedFileError
from v2t.files.store import PIECE_SUFFIX, Store
from v2t.files.tables import File
from v2t.transaction import Transaction


@dataclass(frozen=True)
class Draft:
    """A finished draft of the store, and what is known of its bytes."""

    path: Path
    sha256: str
    size_bytes: int
    name: str | None = None

    @classmethod
    def of(cls, path: Path, name: str | None = None) -> Self:
        with path.open("rb") as stream:
            return cls(path, hashlib.file_digest(stream, "sha256").hexdigest(), stream.tell(), name)


def keep(tx: Transaction, draft: Draft, case_id: UUID, created_by: UUID) -> File:
    """Move the draft into the store. The row is not yet written, so no lock is held while the disk works."""
    key = f"{case_id}/{uuid4()}"
    tx.stored_keys.append(key)
    tx.store.put(key, draft.path, draft.sha256)
    return File(
        case_id=case_id,
        created_by=created_by,
        key=key,
        name=draft.name,
        sha256=draft.sha256,
        size_bytes=draft.size_bytes,
    )


def check_store(store: Store) -> None:
    """Write, read, list and delete a few bytes, in no case. Raises OSError if any of that fails."""
    nowhere, name = UUID(int=0), f"{uuid4()}{PIECE_SUFFIX}"
    key = f"{nowhere}/{name}"
    with store.draft() as path:
        path.write_text(key)
        sha256 = Draft.of(path).sha256
        store.put(key, path, sha256)
    try:
        if store.sha256(key) != sha256 or key not in list(store.keys(nowhere, name)):
            raise DamagedFileError("The file store did not give back what it was given.")
    finally:
        store.delete(key)
    store.delete_drafts(idle_seconds=365 * 86400)  # The sweeper needs the right to look for them.
