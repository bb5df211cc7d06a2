"""What the log says should exist. It is in a temporary database, so memory does not grow with the log."""

import json
import sqlite3
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import starmap
from typing import Any
from uuid import UUID

from v2t.files.tables import File
from v2t.jobs.tables import Job, Status
from v2t.seals.contents import CONTENTS
from v2t.verification.report import Fault

FILES, JOBS = File.__tablename__, Job.__tablename__

_CREATE = """CREATE TABLE claims (
    kind, id, sequence, case_id, says DEFAULT 'null', erased DEFAULT 0, met DEFAULT 0, PRIMARY KEY (kind, id)
)"""
_CLAIM = "id, sequence, case_id, says, erased"
_EXPECT = "INSERT OR IGNORE INTO claims (kind, id, sequence, case_id, says) VALUES (?, ?, ?, ?, ?)"
_ERASE = "INSERT INTO claims (kind, id, erased) VALUES (?, ?, 1) ON CONFLICT DO UPDATE SET erased = 1"
_MEET = f"UPDATE claims SET met = 1 WHERE kind = ? AND id = ? RETURNING {_CLAIM}"
_UNMET = f"SELECT {_CLAIM} FROM claims WHERE kind = ? AND sequence <= ? AND NOT met AND NOT erased"


@dataclass(frozen=True)
class Claim:
    """What one entry says of one record: a file's hash, or the details of a job's end."""

    record_id: str
    sequence: int | None = None
    case_id: str | None = None
    says: Any = None
    """None if the log has no such entry."""
    is_erased: bool = False

    def fault(self, code: str, detail: str) -> Fault:
        return Fault(code, detail, self.sequence, self.record_id, self.case_id)


class Ledger:
    def __init__(self) -> None:
        self._claims = sqlite3.connect("")
        self._claims.execute(_CREATE)

    def close(self) -> None:
        self._claims.close()

    def enter(self, entry: Mapping[Any, Any]) -> None:
        """The details may have any shape, as the entry may have been changed."""
        details = _object(entry["details"])
        for file_id, sha256 in _object(details.get("files")).items():
            self._expect(FILES, file_id, entry, sha256)
        is_result = details.get("status") == Status.SUCCEEDED and str(details.get("kind")) in CONTENTS
        if is_result and entry["action"] == "end_job":
            self._expect(JOBS, entry["record_id"], entry, details)
        for kind, ids in _object(details.get("erased")).items():
            if kind in (FILES, JOBS) and isinstance(ids, list):
                self._claims.executemany(_ERASE, ((kind, _storable(each)) for each in ids))

    def met(self, kind: str, record_id: UUID) -> Claim:
        """Note that the record exists, and give what the log says of it."""
        rows = self._claims.execute(_MEET, (kind, str(record_id))).fetchall()
        return _claim(*rows[0]) if rows else Claim(str(record_id))

    def unmet(self, kind: str, last_sequence: int) -> Iterator[Claim]:
        """Of the entries up to that one, those whose record was neither met nor erased."""
        return starmap(_claim, self._claims.execute(_UNMET, (kind, last_sequence)))

    def _expect(self, kind: str, record_id: object, entry: Mapping[Any, Any], says: object) -> None:
        """The first claim stands, so that an entry which is added later cannot excuse a change."""
        case_id = entry["case_id"] and str(entry["case_id"])
        values = kind, _storable(record_id), entry["sequence"], case_id, json.dumps(says)
        self._claims.execute(_EXPECT, values)


def _claim(record_id: str, sequence: int | None, case_id: str | None, says: str, erased: int) -> Claim:
    return Claim(record_id, sequence, case_id, json.loads(says), bool(erased))


def _object(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _storable(record_id: object) -> str:
    return str(record_id).encode("ascii", "replace").decode()
