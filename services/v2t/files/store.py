"""Where the bytes are kept: files that never change, under keys of the form CASE/RANDOM."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Protocol
from uuid import UUID

PIECE_SUFFIX = ".part"
"""Ends the key of a piece of a resumable upload. It has no `File` row, and it may grow."""

Append = Callable[[int, Path], None]
"""Writes a draft's bytes at an offset, in place of all that is there from that offset on, durably."""


class Store(Hashable, Protocol):
    def draft(self) -> AbstractContextManager[Path]:
        """An empty file to fill. It is removed when the block ends, unless it was `put`."""

    def put(self, key: str, draft: Path) -> None:
        """Move a draft into place. It is durable when this returns."""

    def local_copy(self, key: str) -> AbstractContextManager[Path]:
        """A path that holds the file until the block ends."""

    def growing(self, key: str) -> AbstractContextManager[Append | None]:
        """The sole right to add to a piece, or None if nothing in this store can grow.

        Raises BlockingIOError if another has it.
        """

    def joined(self, keys: Sequence[str]) -> AbstractContextManager[Path]:
        """A draft, not to be written to, that holds these pieces end to end."""

    def sha256(self, key: str) -> str:
        """Of the bytes that are stored now, never of a copy. Raises FileNotFoundError if there are none."""

    def keys(self, case_id: UUID | None = None, prefix: str = "") -> Iterator[str]:
        """All that are stored, for one case or for every case, whether or not a record names them."""

    def delete(self, key: str) -> None: ...

    def delete_drafts(self, idle_seconds: float) -> None:
        """Remove what killed processes left."""
