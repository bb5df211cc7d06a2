"""A stored file for work to read, once its bytes are known to be those that were stored."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, Self
from uuid import UUID

from v2t.errors import ConflictError
from v2t.files.service import Draft
from v2t.files.store import Store
from v2t.files.tables import File

_REMEDY = "Ask an admin to run `v2t verify`, and to restore it from a backup."


class Stored(NamedTuple):
    """A file's row, as a value that a cache can hold."""

    id: UUID
    key: str
    sha256: str

    @classmethod
    def of(cls, file: File) -> Self:
        return cls(file.id, file.key, file.sha256)


@contextmanager
def checked_copy(store: Store, file: File | Stored) -> Iterator[Path]:
    """A process hashes a file when it first uses it, and again only if the file has been written since."""
    with ExitStack() as copy:
        with _naming_loss(file):
            path = copy.enter_context(store.local_copy(file.key))
        _check(path, file)
        yield path
        _check(path, file)


def _check(path: Path, file: File | Stored) -> None:
    with _naming_loss(file):
        status = path.stat()
        if _sha256(path, status.st_ino, status.st_size, status.st_ctime_ns) != file.sha256:
            raise ConflictError("file_changed", f"Stored file {file.id} does not match its hash. {_REMEDY}")


@contextmanager
def _naming_loss(file: File | Stored) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise ConflictError("file_missing", f"Stored file {file.id} is missing. {_REMEDY}") from None


@lru_cache(maxsize=4096)
def _sha256(path: Path, *_version: int) -> str:
    """The version has the time of the last change, which unlike that of modification cannot be set back."""
    return Draft.of(path).sha256
