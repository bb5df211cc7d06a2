"""What a backup's folder holds, and what it says of itself."""

import json
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from v2t.audit.heads import KeptHead
from v2t_models.errors import InputError
from v2t_models.language.text import some_of

FORMAT = 1
MANIFEST, RECORDS, FILES, SUMS = "manifest.json", "records.sqlite", "files", "SHA256SUMS"


@dataclass(frozen=True)
class Manifest:
    """It is written last. It has the hash of the records, and they have the hash of every file."""

    format: int
    software_version: str
    taken_at: datetime
    audit_head: KeptHead
    records_sha256: str
    file_count: int
    file_bytes: int

    @property
    def summary(self) -> str:
        return (
            f"{self.file_count:,} files of {self.file_bytes:,} bytes, "
            f"as at {self.taken_at:%Y-%m-%d %H:%M:%S} UTC.\n"
            f"Records' SHA-256: {self.records_sha256}\n"
            f"Audit head: {self.audit_head.text}"
        )

    @property
    def details(self) -> dict[str, object]:
        """For the audit log."""
        return {"records_sha256": self.records_sha256, "audit_head": vars(self.audit_head)}

    @property
    def json(self) -> bytes:
        return _MANIFEST.dump_json(self, indent=2)


_MANIFEST = TypeAdapter(Manifest)


def read_manifest(folder: Path) -> Manifest:
    if not (folder / MANIFEST).exists():
        detail = f"{folder} has no {MANIFEST}, so it is not a backup, or is one that was never finished."
        raise InputError("not_a_backup", detail)
    try:
        fields = json.loads((folder / MANIFEST).read_bytes())
        if fields["format"] > FORMAT:
            raise InputError("newer_backup", "A later release of v2t made this backup. Upgrade v2t.")
        return _MANIFEST.validate_python(fields)
    except (json.JSONDecodeError, UnicodeError, ValidationError, KeyError, TypeError):
        raise damaged([MANIFEST]) from None


def damaged(names: list[str]) -> InputError:
    detail = f"The backup is damaged, and nothing was restored. Missing or changed: {some_of(names)}."
    return InputError("backup_damaged", detail)
