"""`v2t verify` must pass a store that has been through the storm, and find each change to it."""

from collections.abc import Iterator
from uuid import UUID

from sqlalchemy import Executable, delete, func, insert, select, update

from benchmarks.faults.bench import Bench
from benchmarks.faults.rig import Rig, report
from tests.support.deployment import v2t
from v2t.audit.tables import Entry
from v2t.clips.tables import Clip


def verifies(rig: Rig) -> bool:
    faults = _faults(rig)
    return report(faults is None, faults or "v2t verify finds no fault.")


def tampering(bench: Bench) -> Iterator[bool]:
    """Each change is undone before the next."""
    rig, clip_id = bench.rig, UUID(bench.upload(bench.videos[0]))
    with rig.runtime.transaction() as tx:
        file, middle = tx.get_one(Clip, clip_id).file, tx.scalar(select(func.max(Entry.sequence))) // 2
        entry = dict(tx.execute(select(Entry.__table__).filter_by(sequence=middle)).mappings().one())

    path = rig.runtime.settings.folder("files") / file.key
    path.chmod(0o600)
    original = path.read_bytes()
    path.write_bytes(original[:5000] + bytes([original[5000] ^ 1]) + original[5001:])
    yield report(str(file.id) in (_faults(rig) or ""), "It names a file in which one bit was changed.")
    path.write_bytes(original)

    _past_the_trigger(rig, update(Entry).filter_by(sequence=middle).values(actor="another"))
    yield report(str(middle) in (_faults(rig) or ""), "It names an audit entry that was changed.")
    _past_the_trigger(rig, delete(Entry).filter_by(sequence=middle))
    yield report(str(middle) in (_faults(rig) or ""), "It names an audit entry that was removed.")
    _past_the_trigger(rig, insert(Entry).values(entry))
    yield verifies(rig)


def _faults(rig: Rig) -> str | None:
    result = v2t("verify", env=rig.env, check=False)
    return result.stdout + result.stderr if result.returncode else None


def _past_the_trigger(rig: Rig, change: Executable) -> None:
    """As the database's owner can."""
    with rig.runtime.engine.begin() as connection:
        connection.exec_driver_sql("SET LOCAL session_replication_role = replica")
        connection.execute(change)
