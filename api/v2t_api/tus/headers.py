"""The headers of tus requests and responses."""

import hashlib
from base64 import b64decode
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import format_datetime
from pathlib import Path
from typing import Annotated, Self

from fastapi import Header, HTTPException

from v2t_api.tus.protocol import VERSION
from v2t_api.uploads import checked_filename
from v2t_models.errors import InputError

ALGORITHMS = ("sha1", "sha256")

Length = Annotated[int, Header(alias="Upload-Length", ge=0, description="The whole file's size in bytes.")]
Offset = Annotated[int, Header(alias="Upload-Offset", ge=0, description="Where the body's first byte goes.")]
Metadata = Annotated[
    str,
    Header(
        alias="Upload-Metadata",
        max_length=4096,
        description="Keys with Base64 values, as in `filename YS5tcDQ=`. Only `filename` is used.",
    ),
]
ChecksumText = Annotated[
    str | None,
    Header(
        alias="Upload-Checksum", description="`sha1` or `sha256`, a space, and the body's hash in Base64."
    ),
]


async def require_version(
    version: Annotated[str, Header(alias="Tus-Resumable", examples=[VERSION])] = "",
) -> None:
    if version != VERSION:
        raise HTTPException(412, f"Send the header `Tus-Resumable: {VERSION}`.")


def filename_in(metadata: str) -> str | None:
    pairs = [pair.strip().partition(" ") for pair in metadata.split(",") if pair.strip()]
    try:
        values = {key: b64decode(value, validate=True) for key, _, value in pairs}
    except ValueError:
        values = {}
    if len(values) != len(pairs):
        detail = "`Upload-Metadata` has each key once, with a space and a Base64 value, and commas between."
        raise InputError("invalid_request", detail)
    return checked_filename(values.get("filename", b""))


@dataclass(frozen=True)
class Checksum:
    algorithm: str
    digest: bytes

    @classmethod
    def of(cls, header: str) -> Self:
        algorithm, _, digest = header.partition(" ")
        try:
            if algorithm in ALGORITHMS:
                return cls(algorithm, b64decode(digest, validate=True))
        except ValueError:
            pass
        raise HTTPException(400, f"`Upload-Checksum` is {' or '.join(ALGORITHMS)}, a space and Base64.")

    def matches(self, path: Path) -> bool:
        with path.open("rb") as stream:
            return hashlib.file_digest(stream, self.algorithm).digest() == self.digest


def expiry(moment: datetime) -> dict[str, str]:
    return {"Upload-Expires": format_datetime(moment.astimezone(UTC), usegmt=True)}
