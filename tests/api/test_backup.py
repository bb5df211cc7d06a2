import hashlib
import json
import shutil
import sqlite3
import stat
import subprocess
from contextlib import closing
from itertools import pairwise
from uuid import UUID

import pytest
from sqlalchemy import update

from tests.support.contents import LOG, entries_of, files_of, holders_of, rows_of
from tests.support.databases import on_sqlite
from tests.support.deployment import environment, v2t
from v2t.audit.chain import sha256_of
from v2t.backups import records
from v2t.backups.making import back_up
from v2t.backups.restoring import restore_from
from v2t.jobs import leases
from v2t.jobs.tables import Job
from v2t.runtime import Runtime
from v2t.settings import Settings
from v2t_migrations.schema import upgrade
from v2t_models.errors import InputError


@pytest.fixture
def new_service(tmp_path):
    made = []

    def new(database_url=None):
        made.append(
            Runtime(Settings(home=tmp_path / f"new {len(made)}", database_url=database_url, broker_url=None))
        )
        upgrade(made[-1].engine)
        return made[-1]

    yield new
    for each in made:
        each.engine.dispose()


@pytest.fixture
def clips(client, subject, faceless_video, other_video):
    path = f"/v1/cases/{client.get(subject)['case_id']}/clips"
    return [client.upload(path, video)["id"] for video in (faceless_video, other_video)]


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "back up's?"


def refusal(action, *arguments):
    with pytest.raises(InputError) as caught:
        action(*arguments, upgrade)
    return caught.value


def test_every_row_and_file_comes_back_in_either_database(
    runtime, client, ids, folder, new_service, postgres
):
    odd = {"name": 'Zoë \\N\t"\n😀', "large": 2**70, "share": 0.1 + 0.2, "none": None}
    client.post("/v1/cases", reference="\\N\t'é", authority="1\r\n2", retain_until="2999-01-01", metadata=odd)
    with runtime.transaction() as tx:  # The first job now waits for a later one.
        tx.execute(
            update(Job)
            .filter_by(id=UUID(ids.model_id))
            .values(waits_for_id=UUID(ids.survey_id), progress=1 / 3)
        )
    manifest = back_up(runtime, folder, upgrade)
    *earlier, last = rows_of(runtime)["audit_entries"]
    assert (earlier[-1].action, last.action) == ("start_backup", "backup")
    assert last.details["records_sha256"] == manifest.records_sha256
    assert vars(manifest.audit_head) == {"sequence": len(earlier), "sha256": earlier[-1].sha256}
    assert not any(stat.S_IMODE(path.stat().st_mode) & 0o077 for path in (folder, *folder.rglob("*")))
    assert {path.name for path in folder.iterdir()} == {
        "SHA256SUMS",
        "files",
        "manifest.json",
        "records.sqlite",
    }
    subprocess.run(["sha256sum", "--check", "--quiet", "SHA256SUMS"], cwd=folder, check=True)

    far_east = "?options=-c%20timezone%3DAsia/Tokyo"
    for restored in (new_service(), new_service(postgres.new_database() + far_east)):
        restore_from(restored, folder, upgrade)
        assert rows_of(restored, LOG) == rows_of(runtime, LOG)
        assert files_of(restored) == files_of(runtime) != {}
        entries = rows_of(restored)["audit_entries"]
        assert (entries[:-1], entries[-1].action) == (earlier, "restore")
        assert all(a.sha256 == b.previous_sha256 and b.sha256 == sha256_of(b) for a, b in pairwise(entries))


def test_work_during_a_backup_is_wholly_in_it_or_out(
    runtime, client, subject, clips, folder, new_service, monkeypatch
):
    """A case is opened while the tables are read, and a clip is erased while the files are copied."""
    batches, local_copy, asked = records._batches, runtime.store.local_copy, []

    def busily(source, table):
        yield from batches(source, table)
        if table.name == "cases" and source.dialect.name == "postgresql":
            client.post("/v1/cases", reference="Late", authority="Warrant")

    def erasing(key):
        asked.append(key)
        if len(asked) == 2:
            (file,) = (each for each in rows_of(runtime)["files"] if each.key == key)
            (clip,) = (each for each in rows_of(runtime)["clips"] if each.file_id == file.id)
            assert client.http.delete(f"/v1/clips/{clip.id}").status_code == 204
        return local_copy(key)

    monkeypatch.setattr(records, "_batches", busily)
    monkeypatch.setattr(runtime.store, "local_copy", erasing)
    assert back_up(runtime, folder, upgrade).file_count == len(list(folder.glob("files/*/*"))) == 1
    restore_from(restored := new_service(), folder, upgrade)
    rows = rows_of(restored)
    assert (files_of(restored), len(asked)) == (files_of(runtime), 2)
    assert len(rows["cases"]) == len(rows["members"]) == len(entries_of(restored, "open_case"))


@on_sqlite
def test_a_running_job_is_run_again(runtime, client, clips, folder, new_service):
    client.post(f"/v1/clips/{clips[0]}/faces")
    with runtime.transaction() as tx:
        running = leases.claim(tx, 3600)
    back_up(runtime, folder, upgrade)
    restore_from(restored := new_service(), folder, upgrade)
    with restored.transaction() as tx:
        again = leases.claim(tx, 60)
    assert (again.job_id, again.attempt) == (running.job_id, 1)


@on_sqlite
def test_a_damaged_store_gives_no_backup(runtime, settings, clips, folder):
    changed, lost = (settings.folder("files") / key for key in files_of(runtime))
    changed.chmod(0o600)
    changed.write_bytes(b"other")
    lost.unlink()
    error = refusal(back_up, runtime, folder)
    assert (error.code, changed.name in error.detail, lost.name in error.detail) == (
        "store_damaged",
        True,
        True,
    )
    assert (list(folder.iterdir()), entries_of(runtime, "backup")) == ([], [])


@on_sqlite
def test_a_damaged_or_later_backup_restores_nothing(runtime, clips, folder, tmp_path, new_service):
    back_up(runtime, folder, upgrade)
    file, target = next(folder.glob("files/*/*")).relative_to(folder), new_service()

    def restate(copy, **fields):
        path = copy / "manifest.json"
        path.write_text(json.dumps(json.loads(path.read_text()) | fields))

    def rewrite(copy, statement):
        with closing(sqlite3.connect(copy / "records.sqlite", isolation_level=None)) as connection:
            connection.execute(statement)
        restate(copy, records_sha256=hashlib.sha256((copy / "records.sqlite").read_bytes()).hexdigest())

    def flip(path):
        path.write_bytes(path.read_bytes()[:-1] + bytes([path.read_bytes()[-1] ^ 1]))

    faults = [
        ("backup_damaged", lambda copy: flip(copy / file)),
        ("backup_damaged", lambda copy: (copy / file).unlink()),
        ("backup_damaged", lambda copy: flip(copy / "records.sqlite")),
        ("backup_damaged", lambda copy: (copy / "manifest.json").write_text("{")),
        ("backup_damaged", lambda copy: restate(copy, audit_head={"sequence": 1, "sha256": ""})),
        ("backup_damaged", lambda copy: rewrite(copy, "UPDATE files SET key = '../files/' || key")),
        ("not_a_backup", lambda copy: (copy / "manifest.json").unlink()),
        ("newer_backup", lambda copy: restate(copy, format=99)),
        ("newer_schema", lambda copy: rewrite(copy, "UPDATE alembic_version SET version_num = '9999'")),
    ]
    for number, (code, spoil) in enumerate(faults):
        spoil(copy := shutil.copytree(folder, tmp_path / str(number)))
        assert refusal(restore_from, target, copy).code == code, number
    assert (files_of(target), rows_of(target)["audit_entries"]) == ({}, [])
    assert holders_of(target.settings.home, b"Al Smith") == []


@on_sqlite
def test_nothing_is_written_over_but_a_restore_that_was_cut_short(
    runtime, clips, folder, new_service, monkeypatch
):
    back_up(runtime, folder, upgrade)
    assert refusal(back_up, runtime, folder).code == "not_empty"
    assert refusal(restore_from, runtime, folder).code == "not_empty"
    target = new_service()
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):  # noqa: PT012
        patch.setattr("v2t.backups.restoring.hand_back_all", lambda _: 1 / 0)
        restore_from(target, folder, upgrade)
    assert rows_of(target)["cases"] == []
    with target.store.draft() as path:
        target.store.put("another/file", path)
    assert "store" in refusal(restore_from, target, folder).detail
    target.store.delete("another/file")
    restore_from(target, folder, upgrade)
    assert (rows_of(target, LOG), files_of(target)) == (rows_of(runtime, LOG), files_of(runtime))


@on_sqlite
def test_a_backup_of_an_older_schema_is_migrated(runtime, clips, folder, new_service, tmp_path):
    manifest, path = back_up(runtime, folder, upgrade), folder / "records.sqlite"
    path.unlink()
    with records.opened(path) as older, runtime.engine.connect() as source:
        upgrade(older, "0009")
        with older.begin() as target:
            records.copy_rows(source, target)
    head = dict(rows_of(runtime)["audit_head"][0])
    restated = {"records_sha256": hashlib.sha256(path.read_bytes()).hexdigest(), "audit_head": head}
    (folder / "manifest.json").write_text(json.dumps(json.loads(manifest.json) | restated))
    restore_from(restored := new_service(), folder, upgrade)
    assert rows_of(restored)["cases"] == rows_of(runtime)["cases"] != []
    assert files_of(restored) == files_of(runtime)


@on_sqlite
def test_the_commands(settings, clips, folder, tmp_path):
    made = v2t("backup", str(folder), env=environment(home=settings.home)).stdout
    restored = v2t("restore", str(folder), env=environment(home=tmp_path / "second")).stdout
    assert made.startswith("Backed up 2 files")
    assert restored == made.replace("Backed up", "Restored")
