from collections.abc import Sequence
from functools import cache
from typing import Any
from uuid import UUID

from sqlalchemy import Connection, bindparam, update

from v2t.audit.canonical import digest
from v2t.jobs.tables import Job
from v2t.models.tables import Model, ModelJob
from v2t.seals.contents import CONTENTS, SEAL_VERSION, Query, Sections
from v2t.seals.digests import digests
from v2t.seals.provenance import enrolment_hashes, inputs_of, model_of, scored_by
from v2t.transaction import Transaction

Seal = dict[str, Any]
"""What the log's `end_job` entry holds of a result: `seal_version`, `result_sha256` and `record_sha256`."""

_UPDATE = update(Job).where(Job.id == bindparam("job_id"))


def seal(tx: Transaction, kind: str, job_id: UUID) -> Seal:
    """Give a job that has just succeeded its provenance. Empty for a kind of job that has none.

    It hashes the rows as they are read back, so it sees exactly what a later check will.
    """
    if kind not in CONTENTS:
        return {}
    contents, connection = CONTENTS[kind], tx.connection()
    job = tx.get_one(contents.table, job_id)
    assert isinstance(job, Model | ModelJob)
    model = model_of(tx, job)
    model.enrolment_sha256 = model.enrolment_sha256 or _combined(enrolment_hashes(tx, model))
    tx.flush()
    result_sha256 = _new_digest(connection, contents.result, job_id)
    sealed = {"seal_version": SEAL_VERSION, "result_sha256": result_sha256}
    software = {"software_version": job.software_version, "scored_by": scored_by(tx, job)}
    values = {"result_sha256": result_sha256, "provenance": inputs_of(tx, job) | software | sealed}
    connection.execute(_UPDATE, values | {"job_id": job_id})
    return sealed | {"record_sha256": _new_digest(connection, contents.record, job_id)}


def seals_now(kind: str, connection: Connection, ids: Sequence[UUID]) -> dict[UUID, Seal]:
    """Of jobs of one kind, from their rows as they stand."""
    results, records = (
        digests(connection, each, ids) for each in (CONTENTS[kind].result, CONTENTS[kind].record)
    )
    return {each: {"result_sha256": results[each], "record_sha256": records[each]} for each in ids}


def _new_digest(connection: Connection, sections: Sections, job_id: UUID) -> str:
    """Streaming costs five round trips, and the job has just had all but its lattices in memory."""
    queries = {name: query if name == "lattices" else _unstreamed(query) for name, query in sections.items()}
    return digests(connection, queries, [job_id])[job_id]


@cache
def _unstreamed(query: Query) -> Query:
    return query.execution_options(yield_per=None)


def _combined(enrolments: Sequence[dict[str, Any]]) -> str:
    """It holds no ids, so the same footage and words give the same hash anywhere."""
    return digest([[each["video_sha256"], each["words_sha256"]] for each in enrolments])
