from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from uuid import UUID

from sqlalchemy import select

from v2t.audit.deeds import Deed, operator
from v2t.comparisons import work as comparisons
from v2t.errors import ConflictError, NotFoundError
from v2t.jobs.findings import Findings, Row, Run
from v2t.jobs.leases import SOFTWARE_VERSION
from v2t.jobs.tables import Job, Status
from v2t.models import work as models
from v2t.models.tables import Model, ModelJob
from v2t.reproduction.differences import Difference, differences, row_differences
from v2t.reproduction.inputs import file_differences, files_of, record_differences
from v2t.runtime import Runtime
from v2t.seals.contents import CONTENTS
from v2t.seals.digests import rows_of
from v2t.seals.provenance import Result
from v2t.searches import work as searches
from v2t.transaction import Transaction
from v2t.transcriptions import work as transcriptions
from v2t.validations import work as validations
from v2t_models.errors import InputError
from v2t_models.progress import Progress, unreported

_FINDINGS: dict[str, Callable[[Run], AbstractContextManager[Findings]]] = {
    "transcription": transcriptions.findings,
    "search": searches.findings,
    "comparison": comparisons.findings,
    "validation": validations.findings,
    "model": models.findings,
}


@dataclass(frozen=True)
class Reproduction:
    id: UUID
    kind: str
    sealed: bool
    """If not, its files were checked only against their rows."""
    refusal: str | None
    """Why the result could not be worked out again."""
    differences: list[Difference]

    @property
    def is_same(self) -> bool:
        return not (self.refusal or self.differences)


@dataclass
class _Rerun:
    runtime: Runtime
    job_id: UUID
    report: Progress
    afresh: bool = True

    def progress(self, share: float) -> None:
        self.report(share)


def reproduce(runtime: Runtime, job_id: UUID, progress: Progress = unreported) -> Reproduction:
    """It stores nothing but an entry in the log."""
    try:
        with runtime.transaction() as tx:
            job = _result(tx, job_id)
            found, files = [*_version_differences(job), *record_differences(tx, job)], files_of(tx, job)
    except (ValueError, TypeError, KeyError):
        detail = "A row of the result, or of one of its inputs, cannot be read. Run `v2t verify`."
        raise ConflictError("row_unreadable", detail) from None
    found += file_differences(runtime.store, files)
    refusal = None
    try:
        with _FINDINGS[job.kind](_Rerun(runtime, job_id, progress)) as findings:
            found += _result_differences(runtime, job, findings)
    except InputError as error:
        refusal = error.detail
    result = Reproduction(job_id, job.kind, job.result_sha256 is not None, refusal, found)
    details = {
        "kind": job.kind,
        "verdict": "same" if result.is_same else "different",
        "differences": len(found),
    }
    with runtime.transaction(Deed("reproduce", operator(), details, used=[job])):
        return result


def _result(tx: Transaction, job_id: UUID) -> Result:
    kind = tx.scalar(select(Job.kind).where(Job.id == job_id))
    if kind is None or kind not in _FINDINGS:
        raise NotFoundError("transcription, search, comparison, validation or model")
    job = tx.get_one(CONTENTS[kind].table, job_id)
    if job.status != Status.SUCCEEDED:
        raise ConflictError("no_result", f"There is no result: the job's status is {job.status}.")
    assert isinstance(job, Model | ModelJob)
    return job


def _version_differences(job: Job) -> Iterator[Difference]:
    yield from differences("software_version", job.software_version, SOFTWARE_VERSION)
    for version in (job.provenance or {}).get("scored_by", ()):
        yield from differences("scored_by", version, SOFTWARE_VERSION)


def _result_differences(runtime: Runtime, job: Job, findings: Findings) -> Iterator[Difference]:
    """Over all that the seal covers."""
    own = findings.columns | ({"sha256": findings.file.sha256} if findings.file else {})
    with runtime.engine.connect() as connection:
        for section, query in CONTENTS[job.kind].result.items():
            stored = (row for _, row in rows_of(connection, query, [job.id]))
            if section == job.kind:
                (columns,) = stored
                yield from differences("", columns, _only(own, list(columns)))
            else:
                now = (_only(row, query.selected_columns.keys()[1:]) for row in findings.rows[section])
                yield from row_differences(section, stored, now, first_only=section == "lattices")


def _only(row: Row, names: list[str]) -> Row:
    return {name: row[name] for name in names}
