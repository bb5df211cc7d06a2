"""Nothing is written until every hash has been checked. The rows go last, in one transaction."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Engine, select, update

from v2t.audit.deeds import Deed, operator
from v2t.audit.tables import Head
from v2t.backups.manifest import FILES, MANIFEST, RECORDS, Manifest, damaged, read_manifest
from v2t.backups.records import Migrate, audit_head, copy_rows, has_rows, opened, stored_files, tables_of
from v2t.errors import ConflictError
from v2t.files.service import Draft
from v2t.files.store import Store
from v2t.files.tables import File
from v2t.jobs.leases import hand_back_all
from v2t.runtime import Runtime
from v2t.transaction import Transaction

_KEY = re.compile(r"[\w-]+/\w[\w.-]*")


def restore_from(runtime: Runtime, folder: Path, migrate: Migrate) -> Manifest:
    """The runtime's database is at this release's schema. A restore that was cut short can be run again."""
    manifest = read_manifest(folder)
    with runtime.transaction() as tx:
        _require_no_rows(tx)
    with _working_copy(runtime, folder, manifest) as records, opened(records) as engine:
        migrate(engine)
        if audit_head(records) != manifest.audit_head:
            raise damaged([MANIFEST])
        _require_no_other_files(runtime.store, engine)
        _check_files(folder, records)
        for key, sha256 in stored_files(records):
            with runtime.store.draft() as draft:
                runtime.store.put(key, shutil.copyfile(folder / FILES / key, draft), sha256)
        with (
            engine.connect() as source,
            runtime.transaction(Deed("restore", operator(), manifest.details)) as tx,
        ):
            tx.execute(update(Head).values(id=Head.id))  # From here, no one else can write an entry.
            _require_no_rows(tx)
            copy_rows(source, tx.connection())
            hand_back_all(tx)
    return manifest


@contextmanager
def _working_copy(runtime: Runtime, folder: Path, manifest: Manifest) -> Iterator[Path]:
    """Of the records, to be migrated. The backup itself is only read."""
    scratch = runtime.settings.folder("restoring")
    try:
        for left in scratch.iterdir():
            left.unlink()
        if _sha256(folder / RECORDS) != manifest.records_sha256:
            raise damaged([RECORDS])
        yield shutil.copyfile(folder / RECORDS, scratch / RECORDS)
    finally:
        shutil.rmtree(scratch)


def _check_files(folder: Path, records: Path) -> None:
    bad = [
        f"{FILES}/{key}"
        for key, sha256 in stored_files(records)
        if not _KEY.fullmatch(key) or _sha256(folder / FILES / key) != sha256
    ]
    if bad:
        raise damaged(bad)


def _sha256(path: Path) -> str | None:
    return Draft.of(path).sha256 if path.is_file() else None


def _require_no_rows(tx: Transaction) -> None:
    connection = tx.connection()
    tables = (table for table in tables_of(connection) if table.name != Head.__tablename__)
    if any(has_rows(connection, table) for table in tables):
        raise _not_empty("database already holds records")


def _require_no_other_files(store: Store, records: Engine) -> None:
    with records.connect() as connection:
        if not all(connection.scalar(select(File.id).filter_by(key=key)) for key in store.keys()):  # noqa: SIM118
            raise _not_empty("store already holds other files")


def _not_empty(cause: str) -> ConflictError:
    remedy = "Restore into a new home, database and store, before any key is made or the service is started."
    return ConflictError("not_empty", f"The service's {cause}. {remedy}")
