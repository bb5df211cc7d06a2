"""Sends a file with its hash: a small one in the form itself, and a large one by tus, which can resume."""

import hashlib
import os
import time
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any, Self

from v2t_cli.remote.server import SLOW_ANSWER_SECONDS, Json, Server, keyed
from v2t_models.errors import InputError
from v2t_models.progress import Progress, part, unreported

PIECE_BYTES = 16 * 2**20
HASHING_SHARE = 0.2
"""Of a file's progress."""

_TUS = {"Tus-Resumable": "1.0.0"}


@dataclass(frozen=True)
class Hashed:
    path: Path
    size_bytes: int
    sha256: str

    @classmethod
    def of(cls, path: Path, progress: Progress = unreported) -> Self:
        digest, size_bytes = hashlib.sha256(), path.stat().st_size
        with path.open("rb") as stream:
            while data := stream.read(2**20):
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
    form: dict[str, tuple[str | None, bytes]] | None = None,
    after: Sequence[str] = (),
) -> Json:
    """Post the file to `path`, with the other parts of its form.

    The same call again gets the first reply. `after` has the ids of records that are not to be that reply.
    """
    parts = {**(form or {}), "expected_sha256": field(file.sha256)}
    if file.size_bytes <= PIECE_BYTES:
        return _post(server, path, parts | {"file": attached(file.path)}, after)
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


def _post(server: Server, path: str, parts: dict[str, Any], after: Sequence[str]) -> Json:
    digests = {name: (filename, hashlib.sha256(data).hexdigest()) for name, (filename, data) in parts.items()}
    return server.json(
        "POST", path, files=parts, headers=keyed(path, digests, after), timeout=SLOW_ANSWER_SECONDS
    )


def _fill(server: Server, url: str, file: Hashed, progress: Progress) -> None:
    offset = _offset_after(server, "HEAD", url)
    with file.path.open("rb") as stream:
        while offset < file.size_bytes:
            stream.seek(offset)
            piece = stream.read(min(PIECE_BYTES, file.size_bytes - offset))
            if not piece:
                raise InputError("bad_file", f"{file.path} changed while it was being sent.")
            headers = {"Upload-Offset": str(offset), "Content-Type": "application/offset+octet-stream"}
            try:
                offset = _offset_after(server, "PATCH", url, headers, content=piece)
            except InputError as error:
                if error.code != "wrong_offset":
                    raise
                time.sleep(0.2)  # Part of a piece arrived before its connection was lost.
                offset = _offset_after(server, "HEAD", url)
            progress(offset / file.size_bytes)


def _offset_after(
    server: Server, method: str, url: str, headers: dict[str, str] | None = None, content: bytes | None = None
) -> int:
    response = server.request(method, url, headers=_TUS | (headers or {}), content=content)
    return int(response.headers["Upload-Offset"])


def _name_of(path: Path) -> str:
    return os.fsencode(path.name).decode(errors="replace")
