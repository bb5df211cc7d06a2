"""A store in a folder, which the API and the workers share."""

import hashlib
import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import UUID


class FolderStore:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._drafts = root / "drafts"
        self._drafts.mkdir(mode=0o700, exist_ok=True)

    @contextmanager
    def draft(self) -> Iterator[Path]:
        descriptor, name = tempfile.mkstemp(dir=self._drafts)
        os.close(descriptor)
        try:
            yield Path(name)
        finally:
            Path(name).unlink(missing_ok=True)

    def put(self, key: str, draft: Path) -> None:
        path = self._root / key
        path.parent.mkdir(mode=0o700, exist_ok=True)
        draft.chmod(0o400)
        _sync(draft)
        draft.rename(path)
        _sync(path.parent)

    @contextmanager
    def local_copy(self, key: str) -> Iterator[Path]:
        yield self._root / key

    def sha256(self, key: str) -> str:
        with (self._root / key).open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()

    def keys(self, case_id: UUID | None = None) -> Iterator[str]:
        for path in self._root.glob(f"{case_id or '*'}/*"):
            if path.parent != self._drafts:
                yield path.relative_to(self._root).as_posix()

    def delete(self, key: str) -> None:
        (self._root / key).unlink(missing_ok=True)

    def delete_drafts(self, idle_seconds: float) -> None:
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
