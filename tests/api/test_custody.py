"""Seals, reproduction and tampering, with a model that really reads."""

import json
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from types import SimpleNamespace
from uuid import UUID

import pytest
from sqlalchemy import func, select, update
from typer.testing import CliRunner

from tests.support.databases import on_sqlite
from tests.support.operations import calls, send
from tests.support.sealed import execute
from v2t.audit.extract import extract
from v2t.clips.tables import Clip
from v2t.files.service import Draft
from v2t.files.tables import File
from v2t.housekeeping import tidy
from v2t.jobs.sweeper import sweep
from v2t.jobs.tables import Job
from v2t.models.tables import Model
from v2t.reproduction.differences import Difference
from v2t.reproduction.service import reproduce
from v2t.scores.tables import Scores
from v2t.tables import metadata
from v2t.transcriptions.tables import Lattice, Word
from v2t.users.roles import Role
from v2t.verification.service import verify
from v2t_cli.main import app
from v2t_models.archive import load_archive, save_archive
from v2t_models.errors import InputError
from v2t_models.video.index import Index


@pytest.fixture
def read(trained, work):
    def read(clip_id):
        job_id = trained.start_reading(trained.model_id, clip_id)
        work()
        return trained.client.get(f"/v1/transcriptions/{job_id}")

    return read


@pytest.fixture
def clip_id(trained):
    return trained.upload(trained.corpus.test[0].path)


@pytest.fixture
def command(runtime, monkeypatch):
    monkeypatch.setattr("v2t_cli.startup.start", lambda: runtime)
    monkeypatch.setattr("v2t_worker.main.limit_threads", lambda: None)
    return lambda *arguments: CliRunner().invoke(app, arguments, catch_exceptions=False)


def file_of(runtime, table, *which):
    with runtime.transaction() as tx:
        file = tx.scalars(select(table).where(*which)).one().file
    path = runtime.settings.folder("files") / file.key
    path.chmod(0o600)
    return SimpleNamespace(id=file.id, path=path)


def flip_a_bit(path: Path):
    with path.open("r+b") as file:
        file.seek(middle := path.stat().st_size // 2)
        byte = file.read(1)[0]
        file.seek(middle)
        file.write(bytes([byte ^ 1]))


def row_counts(runtime):
    with runtime.transaction() as tx:
        return {name: tx.scalar(select(func.count()).select_from(t)) for name, t in metadata.tables.items()}


def test_results_are_sealed_and_reproduced_and_no_call_changes_them(
    runtime, trained, client_for, read, clip_id, work, stored_files, request
):
    client, reader = trained.client, {"model_id": trained.model_id}
    words = trained.corpus.test[0].words
    search = client.post("/v1/searches", **reader, targets=[{"clip_id": clip_id}] * 2, keywords=words[:2])
    phrases = [" ".join(words), "hello there"]
    comparison = client.post("/v1/comparisons", **reader, clip_id=clip_id, phrases=phrases)
    assert (search["sealed"], search["provenance"]) == (False, None)
    transcription = read(clip_id)
    own = {"transcriptions": transcription["id"], "searches": search["id"], "comparisons": comparison["id"]}
    paths = [f"/v1/{kind}/{job_id}" for kind, job_id in (own | {"models": trained.model_id}).items()]
    *results, model = before = list(map(client.get, paths))
    assert results[0]["words"]
    assert results[1]["hits"]

    logged = {each["record_id"]: each["details"] for each in extract(runtime) if each["action"] == "end_job"}
    for result in results:
        provenance = result["provenance"]
        assert [each["sha256"] for each in provenance["clips"]] == [
            Draft.of(trained.corpus.test[0].path).sha256
        ]
        assert provenance["model"]["sha256"] == model["file"]["sha256"]
        assert provenance["model"]["enrolment_sha256"] == model["enrolment_sha256"]
        assert provenance["result_sha256"] == result["result_sha256"] == logged[result["id"]]["result_sha256"]

    counts, files = row_counts(runtime), stored_files()
    assert [reproduce(runtime, UUID(each)).differences for each in own.values()] == [[]] * 3
    assert (row_counts(runtime), stored_files()) == (
        counts | {"audit_entries": counts["audit_entries"] + 3},
        files,
    )

    finished = {
        f"{kind}_id": each["id"]
        for kind, each in zip(("transcription", "search", "comparison", "model"), before, strict=True)
    }
    enrolment = {"enrolment_id": model["provenance"]["enrolments"][0]["id"], "subject_id": trained.subject_id}
    ids = vars(request.getfixturevalue("ids")) | finished | enrolment | {"clip_id": clip_id}
    admin = client_for("chief", Role.ADMIN)
    for name, call in calls(admin, SimpleNamespace(**ids)).items():
        if call.method != "get" and not name.startswith("erase_"):
            send(admin, call)
    sweep(runtime)
    tidy(runtime)
    assert list(map(client.get, paths)) == before
    assert verify(runtime).faults == []


@on_sqlite
def test_the_commands_find_an_altered_word_and_another_release(runtime, read, clip_id, command):
    result, head = read(clip_id), command("audit", "head").stdout
    job_id, word = result["id"], result["words"][1]["word"]
    assert command("verify", "--head", head).exit_code == command("reproduce", job_id).exit_code == 0

    execute(
        runtime,
        update(Word).filter_by(position=1).values(word="gun"),
        update(Lattice).filter_by(level="word").values(arcs=[]),
        update(Job).filter_by(id=UUID(job_id)).values(software_version="0.0.1"),
    )
    verified, reproduced = command("verify", "--json"), command("reproduce", job_id, "--json")
    assert (verified.exit_code, reproduced.exit_code) == (1, 1)
    assert [(each["code"], each["record_id"]) for each in json.loads(verified.stdout)["faults"]] == [
        ("result_changed", job_id)
    ]
    found = {each.pop("where"): each for each in json.loads(reproduced.stdout)["differences"]}
    seals = [f"seal of transcription {job_id}.{name}_sha256" for name in ("record", "result")]
    assert list(found) == ["software_version", *seals, "words[1].word", "lattices[1].arcs[0]"]
    assert found["words[1].word"] == {"stored": "gun", "now": word, "others": 0}
    assert found["lattices[1].arcs[0]"]["others"] > 0

    exported = list(
        map(json.loads, command("audit", "export", "--case", result["case_id"]).stdout.splitlines())
    )
    assert [each["details"]["verdict"] for each in exported if each["action"] == "reproduce"] == [
        "same",
        "different",
    ]
    assert exported[-1]["action"] == "export_audit"


@on_sqlite
def test_tampered_kept_scores_are_refused_or_else_found(runtime, trained, read, clip_id):
    other_id = trained.upload(trained.corpus.test[1].path)
    true, other = read(clip_id), read(other_id)
    own, others = (file_of(runtime, Scores, Scores.clip_id == UUID(each)) for each in (clip_id, other_id))
    own.path.write_bytes(others.path.read_bytes())
    assert read(clip_id)["error"]["code"] == "file_changed"

    execute(runtime, update(File).filter_by(id=own.id).values(sha256=Draft.of(own.path).sha256))
    false = read(clip_id)
    assert false["text"] == other["text"] != true["text"]
    assert (
        Difference("text", false["text"], true["text"]) in reproduce(runtime, UUID(false["id"])).differences
    )
    assert reproduce(runtime, UUID(true["id"])).is_same
    assert [(each.code, each.record_id) for each in verify(runtime).faults] == [("file_changed", str(own.id))]


@on_sqlite
def test_a_tampered_index_of_frames_is_found(runtime, read, clip_id):
    read(clip_id)
    with runtime.transaction() as tx:
        clip = tx.get_one(Clip, UUID(clip_id))
        index = load_archive(Index, BytesIO(clip.frame_index))
        save_archive(replace(index, times=index.times / 2), archive := BytesIO())
        clip.frame_index = archive.getvalue()
    found = reproduce(runtime, UUID(read(clip_id)["id"])).differences
    assert "words[0].last_frame" in [each.where for each in found]


@on_sqlite
def test_no_job_reads_a_tampered_model_or_original(runtime, trained, read, clip_id):
    model, clip = file_of(runtime, Model), file_of(runtime, Clip, Clip.id == UUID(clip_id))
    flip_a_bit(model.path)
    assert str(model.id) in read(clip_id)["error"]["detail"]
    flip_a_bit(model.path)
    result = read(clip_id)
    assert result["status"] == "succeeded"

    flip_a_bit(clip.path)
    again = reproduce(runtime, UUID(result["id"]))
    assert [each.where for each in again.differences] == [f"file {clip.id}"]
    assert "does not match its hash" in again.refusal
    retimed = trained.client.http.post(f"/v1/clips/{clip_id}/retime", json={"frame_rate": 20})
    assert retimed.json()["code"] == "file_changed"
    lost_id = trained.upload(trained.corpus.test[1].path)
    file_of(runtime, Clip, Clip.id == UUID(lost_id)).path.unlink()
    assert read(lost_id)["error"]["code"] == "file_missing"


@on_sqlite
def test_a_validation_is_reproduced(runtime, trained, work):
    takes = trained.corpus.train[1:14]
    known = [{"clip_id": trained.upload(take.path), "text": " ".join(take.words)} for take in takes]
    job = trained.client.post(f"/v1/models/{trained.model_id}/validations", camera="Till", clips=known)
    work()
    assert reproduce(runtime, UUID(job["id"])).is_same


@on_sqlite
def test_a_model_is_trained_again_and_compared(runtime, trained, drawn_model, monkeypatch):
    """Training itself is stood in for, as it is slow."""
    given, outcomes = [], [replace(drawn_model, stay=drawn_model.stay / 2), drawn_model]
    monkeypatch.setattr("v2t.models.work.train", lambda takes, *_: given.extend(takes) or outcomes.pop())
    assert reproduce(runtime, UUID(trained.model_id)).is_same
    assert [each.where for each in reproduce(runtime, UUID(trained.model_id)).differences] == ["sha256"]
    assert [(take.video.sha256, take.video.known_index) for take in given] == [
        (Draft.of(trained.corpus.train[0].path).sha256, None)
    ] * 2


@on_sqlite
def test_a_model_from_before_seals_still_gives_its_results_a_provenance(runtime, trained, read, clip_id):
    combined = trained.client.get(f"/v1/models/{trained.model_id}")["enrolment_sha256"]
    execute(runtime, update(Model).values(enrolment_sha256=None))
    assert read(clip_id)["provenance"]["model"]["enrolment_sha256"] == combined


@on_sqlite
def test_only_a_result_can_be_reproduced(runtime, ids):
    for job_id, code in (ids.transcription_id, "no_result"), (ids.survey_id, "not_found"):
        with pytest.raises(InputError) as refusal:
            reproduce(runtime, UUID(job_id))
        assert refusal.value.code == code
