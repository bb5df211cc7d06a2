"""Where the bytes are kept."""

import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


class FolderStore:
    """Files under keys. Callers use only these methods, so another kind of store can offer the same."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._drafts = root / "drafts"
        self._drafts.mkdir(mode=0o700, exist_ok=True)

    @contextmanager
    def draft(self) -> Iterator[Path]:
        """An empty file to fill. It is removed when the block ends, unless it was `put`."""
        descriptor, name = tempfile.mkstemp(dir=self._drafts)
        os.close(descriptor)
        try:
            yield Path(name)
        finally:
            Path(name).unlink(missing_ok=True)

    def put(self, key: str, draft: Path) -> None:
        """Move a draft into place, read-only. It is on the disk when this returns."""
        path = self._root / key
        path.parent.mkdir(mode=0o700, exist_ok=True)
        draft.chmod(0o400)
        _sync(draft)
        draft.rename(path)
        _sync(path.parent)

    @contextmanager
    def local_copy(self, key: str) -> Iterator[Path]:
        """A path that holds the file until the block ends."""
        yield self._root / key

    def delete(self, key: str) -> None:
        (self._root / key).unlink(missing_ok=True)

    def delete_drafts(self, idle_seconds: float) -> None:
        """Remove what killed processes left."""
        for draft in self._drafts.iterdir():
            with suppress(FileNotFoundError):
                if draft.stat().st_mtime < time.time() - idle_seconds:
                    draft.unlink()


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
