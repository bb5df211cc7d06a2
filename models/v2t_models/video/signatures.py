"""Where a recording starts, in a file that has junk before it or has lost its front."""

import re
from pathlib import Path
from typing import NamedTuple

_SEARCHED = 8 << 20
"""Bytes."""
_CONTAINERS = {
    "dhav": rb"DHAV[\xf0\xf1\xfc\xfd].{10}\x00",
    "mpeg": rb"\x00\x00\x01\xba(?:.{8}|.{10,17})\x00\x00\x01[\xbb-\xef]",
}
"""Those that FFmpeg may mistake for the bare stream inside them."""
_OTHERS = {
    "mpegts": rb"\x47(?:.{187}\x47){7}(?<!\x47\x47\x47)",
    "hevc": rb"\x00\x00\x01\x40\x01..\xff\xff",
    "h264": rb"\x00\x00\x01[\x27\x47\x67].{4,200}?\x00\x00\x01[\x28\x48\x68]",
}


class Start(NamedTuple):
    format: str
    """FFmpeg's name for it."""
    offset: int
    """Bytes."""


def find_start(path: Path, containers_only: bool = False) -> Start | None:
    with path.open("rb") as file:
        head = file.read(_SEARCHED // 8 if containers_only else _SEARCHED)
    for format, signature in (_CONTAINERS if containers_only else _CONTAINERS | _OTHERS).items():
        if found := re.search(signature, head, re.DOTALL):
            return Start(format, found.start())
    return None
