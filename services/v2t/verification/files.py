"""Every stored file, against its row and against the entry that was written when it was stored."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from uuid import UUID

from sqlalchemy import Connection, func, select, true

from v2t.files.store import PIECE_SUFFIX, Store
from v2t.files.tables import File
from v2t.verification.ledger import FILES, Claim
from v2t.verification.log import LogReader
from v2t.verification.report import Fault
from v2t.verification.rows import BATCH, batches, read_each
from v2t_models.progress import Progress

_OLDER = "Files that are older than the log were checked only against their rows."
_STRAY = "Files in the store have no row. A killed process left them, or they are being stored or erased."


@dataclass(frozen=True)
class _Row:
    key: str
    sha256: str


def check_files(log: LogReader, store: Store, progress: Progress) -> None:
    report, last_sequence = log.report, log.last_sequence
    with log.engine.connect() as connection:
        total = connection.scalar(select(func.count(File.id))) or 1
    for batch in batches(log.engine, report, File, true(), File.created_at < log.began):
        rows, hashes = read_each(log.engine, _rows, list(batch)), {}
        for file_id, row in rows.items():
            hashes[file_id] = _sha256(store, row.key) if row else None
            report.files += 1
            progress(min(report.files / total, 1))
        log.catch_up()
        for file_id, row in rows.items():
            claim, (is_older,) = log.ledger.met(FILES, file_id), batch[file_id]
            if claim.is_erased:
                continue
            if fault := _fault(claim, row, hashes[file_id], is_older):
                report.faults.append(fault)
            elif claim.says is None:
                report.note("files_before_log", _OLDER, file_id)
    log.catch_up()
    for claim in log.ledger.unmet(FILES, last_sequence):
        detail = f"The row of file {claim.record_id} is gone, and the log has no erasure of it."
        report.faults.append(claim.fault("file_row_missing", detail))


def note_strays(log: LogReader, store: Store) -> None:
    keys = (key for key in store.keys() if not key.endswith(PIECE_SUFFIX))  # noqa: SIM118
    while batch := list(islice(keys, BATCH)):
        with log.engine.connect() as connection:
            named = connection.scalars(select(File.key).where(File.key.in_(filter(str.isascii, batch))))
            for key in sorted(set(batch) - set(named)):
                log.report.note("stray_files", _STRAY, key)


def _rows(connection: Connection, ids: Sequence[UUID]) -> dict[UUID, _Row]:
    """Every column is read, so that a mangled one shows."""
    rows = connection.execute(select(File.__table__).where(File.id.in_(ids)))
    return {row.id: _Row(row.key, row.sha256) for row in rows}


def _sha256(store: Store, key: str) -> str | Exception:
    try:
        return store.sha256(key)
    except (OSError, ValueError, TypeError) as error:  # The last two come of a mangled key.
        return error.with_traceback(None)


def _fault(claim: Claim, row: _Row | None, found: str | Exception | None, is_older: bool) -> Fault | None:
    if row is None:
        return claim.fault("row_unreadable", f"The row of file {claim.record_id} cannot be read.")
    name, expected = f"File {claim.record_id} (key {row.key!r})", claim.says or row.sha256
    if isinstance(found, FileNotFoundError):
        return claim.fault("file_missing", f"{name} is not in the store.")
    if isinstance(found, Exception):
        return claim.fault("file_unreadable", f"{name} cannot be read: {found}")
    if found != expected:
        also = " Its row was changed to match." if found == row.sha256 else ""
        return claim.fault("file_changed", f"{name} has the SHA-256 {found}, but had {expected}.{also}")
    if found != row.sha256:
        return claim.fault("file_row_changed", f"{name} is sound, but the hash in its row was changed.")
    if claim.says is None and not is_older:
        return claim.fault("file_not_logged", f"{name} has no entry in the log.")
    return None
