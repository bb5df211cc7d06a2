"""The log's last entry, as one line of text to keep where the deployment's operators cannot change it."""

import re
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Connection, select

from v2t.audit.tables import Head
from v2t.transaction import Transaction
from v2t_models.errors import InputError

MAX_FILE_CHARACTERS = 2**24

_MARK = re.compile(r"v2t\W?head\s*:", re.IGNORECASE)
_REST = re.compile(r"\s*([0-9]{1,18})\s*:((?:\s*[0-9a-f]){64})(?![0-9a-z])", re.IGNORECASE)
_FORM = "A head is the line that `v2t audit head` prints: v2t-head:NUMBER:HASH, with a hash of 64 digits."


@dataclass(frozen=True)
class KeptHead:
    sequence: int
    sha256: str

    @property
    def text(self) -> str:
        return f"v2t-head:{self.sequence}:{self.sha256}"


def current_head(records: Transaction | Connection) -> KeptHead:
    return KeptHead(*records.execute(select(Head.sequence, Head.sha256)).one())


def read_heads(file_or_text: str) -> list[KeptHead]:
    """Every head in it, among any other text. A head is ASCII, so the notes may be in any code page."""
    try:
        with Path(file_or_text).open(encoding="utf-8", errors="replace") as file:
            text = file.read(MAX_FILE_CHARACTERS + 1)
    except OSError as error:
        if not _MARK.search(file_or_text):
            detail = (
                f"{file_or_text[:200]!r} is neither a head nor a file to read ({error.strerror}). {_FORM}"
            )
            raise InputError("bad_head", detail) from None
        text = file_or_text
    if len(text) > MAX_FILE_CHARACTERS:
        raise InputError("bad_head", f"The file is over {MAX_FILE_CHARACTERS // 2**20} MiB. {_FORM}")
    if "\0" in text:
        remedy = "Save it as UTF-8 (in PowerShell, `Out-File -Encoding utf8`), or paste the head itself."
        raise InputError("bad_head", f"The file is UTF-16, or is not text. {remedy}")
    if not (heads := [_head_at(text, mark.end()) for mark in _MARK.finditer(text)]):
        raise InputError("bad_head", f"The file holds no head. {_FORM}")
    return heads


def _head_at(text: str, position: int) -> KeptHead:
    """A damaged head is refused even beside a sound one, as it may be the newer."""
    if not (found := _REST.match(text, position)):
        line = text.count("\n", 0, position) + 1
        raise InputError("bad_head", f"The head on line {line} is cut short or mistyped. {_FORM}")
    return KeptHead(int(found[1]), "".join(found[2].split()).lower())
