"""What an earlier release stored must open in this one."""

import json
from dataclasses import dataclass
from io import BytesIO
from threading import Event

import pytest
from sqlalchemy import text

from tests.stored.homes import ARCHIVES, unpacked
from tests.stored.shapes import FROZEN, archived_kinds, shapes_of
from tests.support.contents import files_of, rows_of
from tests.support.databases import on_sqlite
from v2t.backups.records import copy_rows, opened
from v2t.backups.restoring import restore_from
from v2t.jobs.runner import run_jobs
from v2t.runtime import Runtime
from v2t_migrations.schema import upgrade
from v2t_models import archive
from v2t_models.errors import InputError
from v2t_worker.main import WORK_BY_KIND


@pytest.fixture(scope="module", params=ARCHIVES, ids=lambda path: path.name)
def home(request, tmp_path_factory):
    return unpacked(request.param, tmp_path_factory.mktemp("frozen"))


@pytest.fixture
def migrated(home, settings):
    """The rows go into a database of their own day's schema, and each database's own migrations follow."""
    runtime = Runtime(settings)
    with opened(home.folder / "records.sqlite") as records, records.connect() as source:
        upgrade(runtime.engine, source.scalar(text("SELECT version_num FROM alembic_version")))
        with runtime.engine.begin() as target:
            copy_rows(source, target)
    for path in home.folder.glob("files/*/*"):
        with runtime.store.draft() as draft:
            draft.write_bytes(path.read_bytes())
            runtime.store.put(f"{path.parent.name}/{path.name}", draft)
    upgrade(runtime.engine)
    yield runtime
    runtime.engine.dispose()


def as_far_as(now, then):
    """Without the fields that have been added since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: as_far_as(now[name], then[name]) for name in then if name in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_far_as, now, then))
    return now


@pytest.fixture
def caller(migrated, serving):
    with serving(migrated) as client_for:
        yield client_for()


def test_stored_results_are_as_they_were_and_the_model_reads_the_same(home, migrated, caller):
    for path, then in home.answers.items():
        assert as_far_as(caller.http.get(path).json(), then) == then, path
    afresh = caller.post(f"/v1/clips/{home.clip_id}/retime", frame_rate=None)["id"]
    readings = [
        caller.post("/v1/transcriptions", clip_id=clip, model_id=home.model_id, grammar=home.grammar)["id"]
        for clip in (home.clip_id, afresh)  # The first has a kept index and kept scores.
    ]
    run_jobs(migrated, WORK_BY_KIND, Event())
    assert [caller.result(f"/v1/transcriptions/{each}")["text"] for each in readings] == [home.said] * 2


@on_sqlite
def test_a_frozen_backup_restores_and_its_subject_can_be_erased(home, runtime, request):
    restore_from(runtime, home.folder, upgrade)
    assert request.getfixturevalue("client").http.delete(f"/v1/subjects/{home.subject_id}").status_code == 204
    rows = rows_of(runtime)
    assert list(files_of(runtime).values()) == [home.answers[f"/v1/clips/{home.clip_id}"]["sha256"]]
    assert [rows[name] for name in ("part_scores", "words", "passage_lattices", "hits")] == [[]] * 4


def test_archived_dataclasses_keep_their_shape_within_a_format():
    """To change one, raise FORMAT_VERSION and add to UPGRADES. docs/reference/backup.md gives the steps."""
    assert ARCHIVES
    assert shapes_of(*archived_kinds()) == json.loads(FROZEN.read_text())


def test_an_older_format_is_upgraded_step_by_step_and_a_later_one_is_refused(monkeypatch):
    @dataclass
    class Count:
        value: int

    first = archive.FORMAT_VERSION
    archive.save_archive(Count(1), older := BytesIO())
    with monkeypatch.context() as later_release:
        later_release.setattr(archive, "FORMAT_VERSION", first + 2)
        later_release.setitem(archive.UPGRADES, first, lambda _, fields: {"half": fields["value"] + 1})
        later_release.setitem(archive.UPGRADES, first + 1, lambda _, fields: {"value": fields["half"] * 2})
        assert archive.load_archive(Count, BytesIO(older.getvalue())) == Count(4)
        archive.save_archive(Count(1), later := BytesIO())
    with pytest.raises(InputError, match="A later release wrote it"):
        archive.load_archive(Count, BytesIO(later.getvalue()))
