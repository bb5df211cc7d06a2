"""Each entry's hash covers its own fields and the hash of the entry before."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, bindparam, insert, select, update
from sqlalchemy.orm import Session

from v2t.audit.canonical import canonical, digest
from v2t.audit.deeds import Deed
from v2t.audit.tables import Entry, Head
from v2t.cases.tables import Case
from v2t.database import now

GENESIS = "0" * 64
"""What the first entry has for the hash before it."""

HASHED = (
    "sequence",
    "at",
    "actor",
    "actor_id",
    "action",
    "outcome",
    "case_id",
    "authority",
    "record_id",
    "details",
    "previous_sha256",
)
"""Stored logs depend on these names, so they never change."""

_LOCK_HEAD = update(Head).values(id=Head.id).returning(Head.sequence, Head.sha256)
_ADD, _MOVE_HEAD = insert(Entry), update(Head)
_AUTHORITY = select(Case.authority).where(Case.id == bindparam("case_id"))


def sha256_of(entry: Mapping[Any, Any]) -> str:
    return digest({name: entry[name] for name in HASHED})


def shown(entry: Mapping[Any, Any]) -> dict[str, Any]:
    """Its hash, and the very JSON values that were hashed."""
    return dict(json.loads(canonical({name: entry[name] for name in (*HASHED, "sha256")})))


def append(session: Session, deeds: Sequence[Deed]) -> None:
    """Call it last before the commit: every other writer waits from here until then."""
    connection = session.connection()
    entries = [_entry(connection, deed) for deed in deeds]
    sequence, sha256 = connection.execute(_LOCK_HEAD).one()
    for entry in entries:
        sequence += 1
        entry |= {"sequence": sequence, "at": now(), "previous_sha256": sha256}
        entry["sha256"] = sha256 = sha256_of(entry)
    connection.execute(_ADD, entries)
    connection.execute(_MOVE_HEAD, {"sequence": sequence, "sha256": sha256})


def _entry(connection: Connection, deed: Deed) -> dict[str, Any]:
    case_id, subject = deed.case, deed.subject
    authority = deed.authority or (case_id and connection.scalar(_AUTHORITY, {"case_id": case_id}))
    return {
        "actor": deed.actor.name,
        "actor_id": deed.actor.id,
        "action": deed.action,
        "outcome": deed.outcome,
        "case_id": case_id,
        "authority": authority,
        "record_id": deed.record_id or (subject and subject.id),
        "details": deed.all_details,
    }
