"""Copies of a real result, with its clip, words, lattices and audit entries, made inside Postgres."""

from uuid import UUID

from sqlalchemy import Connection, Engine, select, text

from v2t.clips.tables import Clip
from v2t.tables import metadata
from v2t.transcriptions.tables import Transcription

_OF_RESULT = {
    "files": "id = :file",
    "clips": "id = :clip",
    "jobs": "id = :job",
    "transcriptions": "id = :job",
    "words": "transcription_id = :job",
    "passage_lattices": "transcription_id = :job",
}


def copy_result(engine: Engine, job_id: str, numbers: range, case_ids: list[str]) -> None:
    """Copy `n` goes to case `n` modulo their count. No file is copied, and the audit log is not chained."""
    with engine.begin() as connection:
        of_job = select(Clip.id, Clip.file_id).select_from(Transcription).join(Transcription.clip)
        clip, file = connection.execute(of_job.where(Transcription.id == UUID(job_id))).one()
        values = {"job": UUID(job_id), "clip": clip, "file": file, "cases": list(map(UUID, case_ids))}
        values |= {"first": numbers.start, "last": numbers.stop - 1}
        connection.exec_driver_sql("SET LOCAL session_replication_role = replica")  # Skips checking keys.
        for table, which in _OF_RESULT.items():
            _copy(connection, table, which, values)
        _copy(connection, "audit_entries", "record_id IN (:job, :clip)", values)
        connection.exec_driver_sql(
            "UPDATE audit_head SET sequence = (SELECT max(sequence) FROM audit_entries)"
        )
    with engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        connection.exec_driver_sql("VACUUM ANALYZE")


def _copy(connection: Connection, table: str, which: str, values: dict[str, object]) -> None:
    columns = [column.name for column in metadata.tables[table].columns]
    statement = (
        f"INSERT INTO {table} ({', '.join(columns)}) SELECT {', '.join(map(_copied, columns))} "
        f"FROM {table}, generate_series(CAST(:first AS int), CAST(:last AS int)) n WHERE {which} ORDER BY n"
    )
    connection.execute(text(statement), values)


def _copied(column: str) -> str:
    """The SQL for a column of copy `n`."""
    if column in {"id", "clip_id", "file_id", "transcription_id", "record_id"}:
        return f"CAST(md5({column} || ' ' || n) AS uuid)"
    return {
        "case_id": "(CAST(:cases AS uuid[]))[n % cardinality(CAST(:cases AS uuid[])) + 1]",
        "created_at": "created_at + n * interval '1 microsecond'",
        "key": "key || n",
        "metadata": "json_build_object('ticket', 'T' || n)",
        "sequence": "(SELECT sequence FROM audit_head) + row_number() OVER (ORDER BY n, sequence)",
    }.get(column, column)
