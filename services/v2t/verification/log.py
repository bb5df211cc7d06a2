"""Following the chain from its first entry."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Engine, exists, func, select

from v2t.audit.chain import GENESIS, sha256_of
from v2t.audit.heads import KeptHead
from v2t.audit.tables import Entry, Head
from v2t.database import now
from v2t.verification.ledger import Ledger
from v2t.verification.report import Fault, Report
from v2t.verification.rows import BATCH, read_each

_NUMBERED = Entry.sequence.between(1, 2**63 - 1)
"""SQLite's column takes text too."""


class LogReader:
    """It can go on from where it stopped, and so keeps up with a service that is running.

    A record is committed with its entry, and so is its erasure. Whatever was seen of a record is therefore
    explained by the log once this has caught up, and no snapshot of the database has to be held.
    """

    def __init__(self, engine: Engine, ledger: Ledger, report: Report) -> None:
        self.engine, self.ledger, self.report = engine, ledger, report
        self.last_sequence = 0
        self.began: datetime = now()
        """Records that are older have no entry."""
        self._last_sha256: str | None = GENESIS

    def catch_up(self) -> None:
        numbers = select(Entry.sequence).where(_NUMBERED).order_by(Entry.sequence).limit(BATCH)
        while True:
            with self.engine.connect() as connection:
                sequences = connection.scalars(numbers.where(Entry.sequence > self.last_sequence)).all()
            entries = read_each(self.engine, _entries, sequences) if sequences else {}
            for sequence in sequences:
                self._check(sequence, entries.get(sequence))
            if len(sequences) < BATCH:
                return

    def check_ends(self, kept: Sequence[KeptHead]) -> None:
        """No entry vouches for the last, so a log that was cut or written anew shows only against a head."""
        with self.engine.connect() as connection:
            if connection.scalar(select(exists().where(~_NUMBERED))):
                self._fault("entry_inserted", "The log has an entry whose number is not 1 or more.")
            self._check_own_head(connection)
            for head in kept:
                self._check_kept_head(connection, head)
        self.report.kept_heads = len(kept)

    def _check(self, sequence: int, entry: Mapping[str, Any] | None) -> None:
        due, previous = self.last_sequence + 1, self._last_sha256
        self.last_sequence, self._last_sha256 = sequence, entry["sha256"] if entry else None
        self.report.entries += 1
        if sequence > due:
            self._missing(due, sequence - 1)
        if entry is None:
            return self._fault("entry_unreadable", f"Entry {sequence} cannot be read.", sequence)
        if entry["recomputed"] != entry["sha256"]:
            detail = f"Entry {sequence} does not match its hash: it was changed, moved or inserted."
            self._fault("entry_changed", detail, sequence)
        elif sequence == due and previous not in (None, entry["previous_sha256"]):
            detail = f"Entry {sequence} does not follow from the one before: one of the two was replaced."
            self._fault("chain_broken", detail, sequence)
        if self.report.entries == 1:
            self.began = entry["at"]
        return self.ledger.enter(entry)

    def _check_own_head(self, connection: Connection) -> None:
        """In one statement, so that no writer comes between the head and the last entry."""
        last = select(func.coalesce(func.max(Entry.sequence), 0)).where(_NUMBERED).scalar_subquery()
        sha256 = select(Entry.sha256).where(Entry.sequence == last).correlate(None).scalar_subquery()
        query = select(Head.sequence, last, Head.sha256 == func.coalesce(sha256, GENESIS))
        match connection.execute(query).all():
            case [(int(sequence), int(found), _)] if sequence > found:
                self._missing(found + 1, sequence)
            case [(sequence, found, True)] if sequence == found:
                pass
            case _:
                detail = "The head in the database is not the last entry: one was replaced, or entries added."
                self._fault("head_changed", detail)

    def _check_kept_head(self, connection: Connection, head: KeptHead) -> None:
        matches = connection.scalar(
            select(Entry.sha256 == head.sha256).where(Entry.sequence == head.sequence)
        )
        if matches or head == KeptHead(0, GENESIS):
            return
        problem = "is not in the log" if matches is None else "has another hash in the log"
        detail = (
            f"Entry {head.sequence} of the kept head {problem}. The log was cut, written anew or restored "
            "from an older backup, or the head is another deployment's."
        )
        self._fault("kept_head_differs", detail, head.sequence)

    def _missing(self, first: int, last: int) -> None:
        which = f"Entry {first} is" if first == last else f"Entries {first} to {last} are"
        self._fault("entries_missing", f"{which} missing.", first)

    def _fault(self, code: str, detail: str, sequence: int | None = None) -> None:
        self.report.faults.append(Fault(code, detail, sequence))


def _entries(connection: Connection, sequences: Sequence[int]) -> dict[int, dict[str, Any]]:
    query = select(Entry.__table__).where(Entry.sequence.between(sequences[0], sequences[-1]))
    entries = map(dict, connection.execute(query).mappings())
    return {entry["sequence"]: entry | {"recomputed": sha256_of(entry)} for entry in entries}
