"""Where the bytes are kept: files that never change, under keys of the form CASE/RANDOM."""

from collections.abc import Hashable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Protocol
from uuid import UUID


class Store(Hashable, Protocol):
    def draft(self) -> AbstractContextManager[Path]:
        """An empty file to fill. It is removed when the block ends, unless it was `put`."""

    def put(self, key: str, draft: Path) -> None:
        """Move a draft into place. It is durable when this returns."""

    def local_copy(self, key: str) -> AbstractContextManager[Path]:
        """A path that holds the file until the block ends."""

    def sha256(self, key: str) -> str:
        """Of the bytes that are stored now, never of a copy. Raises FileNotFoundError if there are none."""

    def keys(self, case_id: UUID | None = None) -> Iterator[str]:
        """All that are stored, for one case or for every case, whether or not a record names them."""

    def delete(self, key: str) -> None: ...

    def delete_drafts(self, idle_seconds: float) -> None:
        """Remove what killed processes left."""
