"""Hashes of rows as the database has them, read a few at a time."""

import hashlib
from collections.abc import Iterator, Sequence
from typing import Any
from uuid import UUID

from sqlalchemy import Connection

from v2t.audit.canonical import canonical
from v2t.seals.contents import Query, Sections


def rows_of(
    connection: Connection, query: Query, ids: Sequence[UUID]
) -> Iterator[tuple[UUID, dict[str, Any]]]:
    """Each with its job's id. Adding zero takes the sign from -0.0, which only Postgres keeps."""
    with connection.execute(query, {"ids": ids}) as result:
        _, *names = result.keys()
        for job_id, *values in result:
            unsigned = (value + 0.0 if type(value) is float else value for value in values)
            yield job_id, dict(zip(names, unsigned, strict=True))


def digests(connection: Connection, sections: Sections, ids: Sequence[UUID]) -> dict[UUID, str]:
    """For each job, of one line for each of its rows: `[section, row]` in canonical JSON."""
    hashes = {job_id: hashlib.sha256() for job_id in ids}
    for name, query in sections.items():
        for job_id, row in rows_of(connection, query, ids):
            hashes[job_id].update(canonical([name, row]) + b"\n")
    return {job_id: each.hexdigest() for job_id, each in hashes.items()}
