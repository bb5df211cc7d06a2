"""Sends a file with its hash: a small one in the form itself, and a large one by tus, which can resume."""

import hashlib
import os
import time
from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import BinaryIO, Self

from v2t_cli.remote.server import SLOW_ANSWER_SECONDS, Json, Server, keyed
from v2t_models.errors import InputError
from v2t_models.progress import Progress, part, unreported

Form = Mapping[str, tuple[str | None, bytes]]
"""Each part's file name, if it is a file, and its content."""

PIECE_BYTES = 16 * 2**20
HASHING_SHARE = 0.2
"""Of a file's progress."""

_TUS = {"Tus-Resumable": "1.0.0"}
_BYTES = {"Content-Type": "application/offset+octet-stream"}
_READ_BYTES = 2**20


@dataclass(frozen=True)
class Hashed:
    path: Path
    size_bytes: int
    sha256: str

    @classmethod
    def of(cls, path: Path, progress: Progress = unreported) -> Self:
        digest, size_bytes = hashlib.sha256(), path.stat().st_size
        with path.open("rb") as stream:
            while data := stream.read(_READ_BYTES):
                digest.update(data)
                progress(HASHING_SHARE * stream.tell() / max(size_bytes, stream.tell()))
        return cls(path, size_bytes, digest.hexdigest())


def attached(path: Path) -> tuple[str, bytes]:
    """A small file as a part of a form."""
    return _name_of(path), path.read_bytes()


def send(
    server: Server,
    case_id: str,
    path: str,
    file: Hashed,
    progress: Progress,
    form: Form | None = None,
    after: Sequence[str] = (),
) -> Json:
    """Post the file to `path`, with the other parts of its form.

    The same call again gets the first reply. `after` has the ids of records that are not to be that reply.
    """
    parts = {**(form or {}), "expected_sha256": field(file.sha256)}
    if file.size_bytes <= PIECE_BYTES:
        with file.path.open("rb") as stream:
            return _post(server, path, parts, after, file=(_name_of(file.path), stream))
    metadata = f"filename {b64encode(_name_of(file.path).encode()).decode()}"
    headers = _TUS | {"Upload-Length": str(file.size_bytes), "Upload-Metadata": metadata}
    attempts = count()
    while True:  # Past uploads that earlier runs began, and that have expired.
        key = keyed(path, headers, file.sha256, after, next(attempts))
        begun = server.request("POST", f"/v1/cases/{case_id}/uploads", headers=headers | key)
        upload_id = begun.json()["id"]
        try:
            _fill(server, f"/v1/uploads/{upload_id}", file, part(progress, HASHING_SHARE, 1))
            return _post(server, path, parts | {"upload_id": field(upload_id)}, after)
        except InputError as error:
            is_spoilt = error.code in ("hash_mismatch", "upload_lost")
            if is_spoilt:
                server.request("DELETE", f"/v1/uploads/{upload_id}", headers=_TUS)
            is_gone = is_spoilt or getattr(error, "status", 0) == 404
            if not (is_gone and "Idempotent-Replayed" in begun.headers):
                raise


def field(value: object) -> tuple[None, bytes]:
    return None, os.fsencode(str(value))


def _post(server: Server, path: str, form: Form, after: Sequence[str], **files: tuple[str, BinaryIO]) -> Json:
    """The form's `expected_sha256` stands for the file in the key."""
    digests = {name: (filename, hashlib.sha256(data).hexdigest()) for name, (filename, data) in form.items()}
    key = keyed(path, digests, [name for name, _ in files.values()], after)
    return server.json("POST", path, files={**form, **files}, headers=key, timeout=SLOW_ANSWER_SECONDS)


@dataclass(frozen=True)
class _Piece:
    """Bytes of a file, read anew for each try so that they are never all held."""

    path: Path
    start: int
    end: int

    def __iter__(self) -> Iterator[bytes]:
        with self.path.open("rb") as stream:
            stream.seek(self.start)
            while left := self.end - stream.tell():
                if not (data := stream.read(min(left, _READ_BYTES))):
                    raise InputError("bad_file", f"{self.path} changed while it was being sent.")
                yield data


def _fill(server: Server, url: str, file: Hashed, progress: Progress) -> None:
    offset = _offset_after(server, "HEAD", url, {})
    while offset < file.size_bytes:
        piece = _Piece(file.path, offset, min(offset + PIECE_BYTES, file.size_bytes))
        headers = {"Upload-Offset": str(offset), "Content-Length": str(piece.end - offset)}
        try:
            offset = _offset_after(server, "PATCH", url, headers | _BYTES, piece)
        except InputError as error:
            if error.code != "wrong_offset":
                raise
            time.sleep(0.1)  # Part of a piece arrived before its connection was lost, or is still arriving.
            offset = _offset_after(server, "HEAD", url, {})
        progress(offset / file.size_bytes)


def _offset_after(
    server: Server, method: str, url: str, headers: dict[str, str], piece: _Piece | None = None
) -> int:
    return int(server.request(method, url, headers=_TUS | headers, content=piece).headers["Upload-Offset"])


def _name_of(path: Path) -> str:
    return os.fsencode(path.name).decode(errors="replace")
