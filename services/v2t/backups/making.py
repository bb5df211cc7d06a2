"""The records are copied first. Stored files never change, so those that they name can follow at leisure."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

from sqlalchemy import func, select

from v2t.audit.deeds import Deed, operator
from v2t.backups.manifest import FILES, FORMAT, MANIFEST, RECORDS, SUMS, Manifest
from v2t.backups.records import Migrate, audit_head, opened, save_records, stored_files
from v2t.database import now
from v2t.errors import ConflictError
from v2t.files.faults import DamagedFileError
from v2t.files.folder_store import sync
from v2t.files.service import Draft
from v2t.files.store import Store
from v2t.files.tables import File
from v2t.jobs.leases import SOFTWARE_VERSION
from v2t.runtime import Runtime
from v2t_models.language.text import some_of

_TRIES = 5


def back_up(runtime: Runtime, folder: Path, migrate: Migrate) -> Manifest:
    with _filling(folder) as unfinished:
        with runtime.transaction(Deed("start_backup", operator())):
            pass
        manifest = _copy_all(runtime, unfinished, migrate)
        with runtime.transaction(Deed("backup", operator(), manifest.details)):
            pass
        _private(unfinished / MANIFEST).write_bytes(manifest.json)
    return manifest


@contextmanager
def _filling(folder: Path) -> Iterator[Path]:
    """Gives a folder inside it, as a mount cannot be renamed. The manifest is the last to move out."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if any(path.name != "lost+found" for path in folder.iterdir()):
        raise ConflictError("not_empty", f"{folder} is not empty. Give each backup a folder of its own.")
    unfinished = folder / "unfinished"
    unfinished.mkdir(mode=0o700)
    try:
        yield unfinished
        for path in unfinished.rglob("*"):
            sync(path)
        for name in (FILES, RECORDS, SUMS, MANIFEST):
            (unfinished / name).rename(folder / name)
            sync(folder)
    finally:
        shutil.rmtree(unfinished)


def _copy_all(runtime: Runtime, folder: Path, migrate: Migrate) -> Manifest:
    """If a file is erased before its turn, the records are taken again. Files that were copied are reused."""
    records, earlier = folder / RECORDS, folder / "earlier"
    (folder / FILES).mkdir(mode=0o700)
    for _ in range(_TRIES):
        (folder / FILES).rename(earlier)
        (folder / FILES).mkdir(mode=0o700)
        taken_at = now()
        save_records(runtime.engine, _private(records), migrate)
        copies = (
            (key, _copied(runtime.store, key, sha256, folder, earlier))
            for key, sha256 in stored_files(records)
        )
        lacking = [key for key, is_sound in copies if not is_sound]
        shutil.rmtree(earlier)
        if not lacking:
            return _described(folder, taken_at)
        _refuse_damage(runtime, lacking)
    raise ConflictError("backup_overtaken", "Files kept being erased during the backup. Run it again.")


def _copied(store: Store, key: str, sha256: str, folder: Path, earlier: Path) -> bool:
    target = folder / FILES / key
    target.parent.mkdir(mode=0o700, exist_ok=True)
    if (earlier / key).exists():
        (earlier / key).rename(target)
        return True
    with suppress(FileNotFoundError, DamagedFileError), store.local_copy(key) as path:
        return Draft.of(shutil.copyfile(path, _private(target))).sha256 == sha256
    return False


def _refuse_damage(runtime: Runtime, keys: list[str]) -> None:
    with runtime.transaction() as tx:
        unerased = [key for key in keys if tx.scalar(select(File.id).filter_by(key=key))]
    if unerased:
        detail = f"No backup was made. Stored files are missing or changed: {some_of(unerased)}."
        raise ConflictError("store_damaged", f"{detail} Put them back from an earlier backup.")


def _described(folder: Path, taken_at: datetime) -> Manifest:
    records = Draft.of(folder / RECORDS)
    with _private(folder / SUMS).open("w") as sums:
        sums.write(f"{records.sha256}  {RECORDS}\n")
        sums.writelines(f"{sha256}  {FILES}/{key}\n" for key, sha256 in stored_files(records.path))
    with opened(records.path) as engine, engine.connect() as connection:
        count, size = connection.execute(select(func.count(), func.sum(File.size_bytes))).one()
    return Manifest(
        FORMAT, SOFTWARE_VERSION, taken_at, audit_head(records.path), records.sha256, count, size or 0
    )


def _private(path: Path) -> Path:
    """Made anew and empty."""
    path.unlink(missing_ok=True)
    path.touch(mode=0o600)
    return path
