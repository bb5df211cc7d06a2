"""Reading a zip that somebody else made. A member's name is only compared and shown, never used as a path."""

import io
import shutil
import stat
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from v2t.files.service import Draft
from v2t_models.errors import InputError

MAX_MEMBERS = 10_000
MAX_INDEX_BYTES = 4 * 2**20
MAX_NAME_LENGTH = 1000
MAX_EXPANSION = 100
ALWAYS_ALLOWED_BYTES = 64 * 2**20
"""Up to this size, the ratio of expansion is not limited."""

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_METHODS = (ZIP_STORED, ZIP_DEFLATED)
"""`zipfile` puts no bound on the memory that one read of bzip2 or LZMA takes."""
_DAMAGE = (BadZipFile, EOFError, NotImplementedError, UnicodeDecodeError, zlib.error)
_CHUNK_BYTES = 2**20


@dataclass(frozen=True)
class Member:
    name: str
    """With its folders, parted by `/`."""
    archive: ZipFile
    entry: ZipInfo

    @property
    def size_bytes(self) -> int:
        return self.entry.file_size

    def unpacked(self, path: Path) -> Draft:
        """Fill the draft at `path`.

        `zipfile` stops at the stated size, where the checksum of a longer member fails. So the limits,
        which are checked on stated sizes, also bind what is really read.
        """
        self._check()
        try:
            with self.archive.open(self.entry) as source, path.open("wb") as target:
                shutil.copyfileobj(source, target, _CHUNK_BYTES)
        except _DAMAGE:
            raise _damaged_member() from None
        if path.stat().st_size != self.size_bytes:
            raise _damaged_member()
        return Draft.of(path, self.name)

    def _check(self) -> None:
        if len(self.name) > MAX_NAME_LENGTH:
            raise InputError("bad_member", f"Its name is over {MAX_NAME_LENGTH:,} characters. Shorten it.")
        if stat.S_ISLNK(self.entry.external_attr >> 16):
            raise InputError("bad_member", "It is a link. Put the file itself in the zip.")
        if self.entry.compress_type not in _METHODS:
            raise InputError(
                "bad_member",
                "It is compressed by a method that is not read, such as Deflate64, bzip2 or LZMA. Make the "
                "zip with Deflate or with no compression.",
            )


@contextmanager
def members_of(upload: Draft, max_bytes: int) -> Iterator[list[Member]]:
    """The zip's files. Before any is unpacked, the zip is checked against the limits and `max_bytes`."""
    with _BoundedReads(io.FileIO(upload.path)) as stream, _opened(stream) as archive:
        entries = archive.infolist()
        _check_index(entries, upload.size_bytes)
        _check_expansion(entries, upload.size_bytes, max_bytes)
        members = (Member(_name_of(entry), archive, entry) for entry in entries)
        yield [member for member in members if not member.name.endswith("/")]


class _BoundedReads(io.BufferedReader):
    """`zipfile` takes the whole index into memory in one read, however long it is."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size is not None and size > MAX_INDEX_BYTES:
            raise _too_large(f"Its list of members is over the limit of {MAX_INDEX_BYTES:,} bytes.")
        return super().read(size)


def _opened(stream: io.BufferedReader) -> ZipFile:
    try:
        return ZipFile(stream)
    except _DAMAGE:
        raise _damaged() from None


def _check_index(entries: list[ZipInfo], zip_bytes: int) -> None:
    if len(entries) > MAX_MEMBERS:
        raise _too_large(f"It has {len(entries):,} members, over the limit of {MAX_MEMBERS:,}.")
    if any(entry.flag_bits & _ENCRYPTED for entry in entries):
        raise InputError("encrypted_archive", "The zip is encrypted. Make it again without a password.")
    overlapping = sum(entry.compress_size for entry in entries) > zip_bytes
    if overlapping or not all(0 <= entry.header_offset < zip_bytes for entry in entries):
        raise _damaged()


def _check_expansion(entries: list[ZipInfo], zip_bytes: int, max_bytes: int) -> None:
    expanded = sum(entry.file_size for entry in entries)
    if expanded > max_bytes:
        raise _too_large(f"It expands to {expanded:,} bytes, over the limit of {max_bytes:,}.")
    if expanded > max(ALWAYS_ALLOWED_BYTES, MAX_EXPANSION * zip_bytes):
        raise InputError(
            "archive_too_large",
            f"The zip expands to {expanded:,} bytes, over the limit of {MAX_EXPANSION} times its own size. "
            "If it is sound, make it again with no compression.",
        )


def _name_of(entry: ZipInfo) -> str:
    """macOS and Linux may write UTF-8 without saying so. Any other name is in the format's code page 437."""
    name = entry.filename
    if not entry.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return unicodedata.normalize("NFC", name.replace("\\", "/")).removeprefix("./")


def _too_large(cause: str) -> InputError:
    return InputError("archive_too_large", f"The zip is too large. {cause} Send it as several smaller zips.")


def _damaged() -> InputError:
    return InputError(
        "bad_archive",
        "The file is not a zip, or it is damaged, cut short or one part of a split zip. Make it again as one "
        "zip. RAR, 7z and tar are not read.",
    )


def _damaged_member() -> InputError:
    return InputError("damaged_member", "It is damaged: it does not unpack to its stated size and checksum.")
