"""What a job finds, apart from its being stored, so that the same code can work it out again."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol
from uuid import UUID

from v2t.files.service import Draft, keep
from v2t.jobs.tables import Job
from v2t.runtime import Runtime
from v2t.transaction import Transaction

Row = dict[str, Any]


class Run(Protocol):
    """A worker's attempt at a job, or a reproduction of it."""

    runtime: Runtime
    job_id: UUID
    afresh: bool
    """Whether to work from the originals alone, with no kept scores or index, and to keep none."""

    def progress(self, share: float) -> None: ...


@dataclass(frozen=True)
class Findings:
    columns: Row
    """Of the job's own row."""
    rows: Mapping[str, Iterable[Row]] = field(default_factory=dict)
    """Of other tables, under the names and in the order of the seal's sections."""
    file: Draft | None = None

    def fill_in(self, tx: Transaction, job: Job) -> None:
        """Store the columns and the file."""
        file = {"file": keep(tx, self.file, job.case_id, job.created_by)} if self.file else {}
        for name, value in (self.columns | file).items():
            setattr(job, name, value)
