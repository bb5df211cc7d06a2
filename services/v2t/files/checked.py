"""A stored file to read or to send, checked against the hash that it was stored with."""

import hashlib
from collections.abc import Generator, Iterator
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, Self
from uuid import UUID

from v2t.errors import ConflictError
from v2t.files.faults import DamagedFileError
from v2t.files.service import Draft
from v2t.files.store import Store
from v2t.files.tables import File

CHUNK_BYTES = 2**20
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
        with _naming_faults(file):
            path = copy.enter_context(store.local_copy(file.key))
        _check(path, file)
        yield path
        _check(path, file)


def checked_chunks(store: Store, file: File, span: range) -> Generator[bytes, None, None]:
    """The last chunk of a whole file is given only if its hash is right. A part has no hash to check."""
    digest, left = hashlib.sha256(), len(span)
    with _naming_faults(file), store.opened(file.key, span) as stream:
        while left:
            digest.update(chunk := stream.read(min(left, CHUNK_BYTES)))
            left -= len(chunk)
            is_whole = not left and len(span) == file.size_bytes
            if not chunk or (is_whole and digest.hexdigest() != file.sha256):
                raise DamagedFileError
            yield chunk


def _check(path: Path, file: File | Stored) -> None:
    with _naming_faults(file):
        status = path.stat()
        if _sha256(path, status.st_ino, status.st_size, status.st_ctime_ns) != file.sha256:
            raise DamagedFileError


@contextmanager
def _naming_faults(file: File | Stored) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise ConflictError("file_missing", f"Stored file {file.id} is missing. {_REMEDY}") from None
    except DamagedFileError:
        detail = f"Stored file {file.id} does not match its hash. {_REMEDY}"
        raise ConflictError("file_changed", detail) from None


@lru_cache(maxsize=4096)
def _sha256(path: Path, *_version: int) -> str:
    """The version has the time of the last change, which unlike that of modification cannot be set back."""
    return Draft.of(path).sha256
