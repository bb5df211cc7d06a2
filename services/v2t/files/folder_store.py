"""A store in a folder, which the API and the workers share."""

import fcntl
import hashlib
import os
import shutil
import stat
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO
from uuid import UUID

from v2t.files.chores import repeat
from v2t.files.store import PIECE_SUFFIX, Append

TOUCH_SECONDS = 60.0
"""How often a draft that is in use is marked as such, for the sweeper on any machine."""


class FolderStore:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._drafts = root / "drafts"
        self._drafts.mkdir(mode=0o700, exist_ok=True)
        self._in_use: set[str] = set()
        repeat(self._touch_drafts, TOUCH_SECONDS)

    @contextmanager
    def draft(self) -> Iterator[Path]:
        descriptor, name = tempfile.mkstemp(dir=self._drafts)
        os.close(descriptor)
        self._in_use.add(name)
        try:
            yield Path(name)
        finally:
            self._in_use.remove(name)
            Path(name).unlink(missing_ok=True)

    def put(self, key: str, draft: Path, sha256: str | None = None) -> None:
        path = self._root / key
        with suppress(FileExistsError):
            path.parent.mkdir(mode=0o700)
            sync(self._root)  # Else a power cut could lose the case's folder.
        draft.chmod(0o600 if key.endswith(PIECE_SUFFIX) else 0o400)
        sync(draft)
        draft.rename(path)
        sync(path.parent)

    @contextmanager
    def local_copy(self, key: str) -> Iterator[Path]:
        yield self._root / key

    @contextmanager
    def opened(self, key: str, span: range) -> Iterator[IO[bytes]]:
        with (self._root / key).open("rb") as stream:
            stream.seek(span.start)
            yield stream

    @contextmanager
    def growing(self, key: str) -> Iterator[Append]:
        with (self._root / key).open("r+b") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            yield partial(_append, self._root / key)

    @contextmanager
    def joined(self, keys: Sequence[str]) -> Iterator[Path]:
        """An upload here is one piece that grew, so a second name for it saves copying it."""
        (key,) = keys
        with self.draft() as path:
            path.unlink()
            path.hardlink_to(self._root / key)
            path.touch()
            yield path

    def sha256(self, key: str) -> str:
        with (self._root / key).open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()

    def keys(self, case_id: UUID | None = None, prefix: str = "") -> Iterator[str]:
        for path in self._root.glob(f"{case_id or '*'}/{prefix}*"):
            if path.parent != self._drafts:
                yield path.relative_to(self._root).as_posix()

    def delete(self, key: str) -> None:
        (self._root / key).unlink(missing_ok=True)

    def delete_drafts(self, idle_seconds: float) -> None:
        for draft in self._drafts.iterdir():
            with suppress(FileNotFoundError):
                if draft.stat().st_mtime < time.time() - idle_seconds:
                    draft.unlink()

    def _touch_drafts(self) -> None:
        for name in self._in_use.copy():
            with suppress(OSError):
                os.utime(name)


def _append(path: Path, offset: int, draft: Path) -> None:
    """A piece that is read-only has become an original, which an older database would not know."""
    status = path.stat()
    if status.st_size < offset or not status.st_mode & stat.S_IWUSR:
        raise FileNotFoundError(f"{path} is not the piece that it was.")
    try:
        with path.open("r+b") as piece, draft.open("rb") as more:
            piece.truncate(piece.seek(offset))
            shutil.copyfileobj(more, piece, 2**20)
        sync(path)
    except OSError:
        os.truncate(path, offset)
        raise


def sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
