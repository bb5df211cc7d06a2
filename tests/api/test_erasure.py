import random
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from threading import Event
from uuid import UUID, uuid4

import pytest
from sqlalchemy import insert, update

from tests.support.contents import LOG, entries_of, files_of, holders_of, rows_of
from tests.support.databases import on_sqlite
from tests.support.problems import problem
from v2t.audit.deeds import Deed
from v2t.database import now
from v2t.erasure.service import erase_case
from v2t.files.checked import Stored
from v2t.files.loaded import forget_erased, kept_loaded
from v2t.files.service import Draft, keep
from v2t.housekeeping import tidy
from v2t.jobs.runner import run_jobs
from v2t.subjects.tables import Subject
from v2t.surveys.tables import Face
from v2t.users.roles import Role
from v2t.users.service import Caller

NOT_OF_A_CASE = {"users", "api_keys", "webhooks"}


def erased(client, path):
    assert (response := client.http.delete(f"/v1/{path}")).status_code == 204, response.text
    problem(client.http.get(f"/v1/{path.partition('?')[0]}"), 404, "not_found")


def surviving(client, ids):
    """The names of the records of `ids` that can still be fetched."""
    kinds = "subject enrolment check model clip survey transcription comparison validation"
    paths = {kind: f"{kind}s/{getattr(ids, f'{kind}_id')}" for kind in kinds.split()}
    paths |= {"search": f"searches/{ids.search_id}", "known_clip": f"clips/{ids.known_clip_id}"}
    return {kind for kind, path in paths.items() if client.http.get(f"/v1/{path}").is_success}


def assert_no_trace(runtime, action):
    """Of what the entry says was erased, in any column. The store has just the files that have rows."""
    rows, named = rows_of(runtime, but=(*LOG, "remnants")), entries_of(runtime, action)[-1].details["erased"]
    assert not [each for ids in named.values() for each in ids if each in str(rows)]
    assert files_of(runtime) == {file.key: file.sha256 for file in rows["files"]}


def stray(runtime, case_id):
    with runtime.store.draft() as path:
        runtime.store.put(f"{case_id}/{uuid4()}", path)


def new_case(client, video, word="plain"):
    case = client.post("/v1/cases", reference=word, authority="Order", metadata={"note": word})["id"]
    keyed = {"json": {"label": word}, "headers": {"Idempotency-Key": word}}
    subject = client.http.post(f"/v1/cases/{case}/subjects", **keyed).json()["id"]
    files = {"file": (f"{word}.mp4", video.read_bytes()), "transcript": (f"{word}.txt", f"set {word} now")}
    client.http.post(f"/v1/subjects/{subject}/enrolments", files=files).raise_for_status()
    return case, subject, client.upload(f"/v1/cases/{case}/clips", video, source=word)


def test_a_case_goes_whole_and_its_twin_is_untouched(runtime, client, faceless_video, request):
    *_, twin = new_case(client, faceless_video)
    ignored = (*LOG, "remnants")
    others, their_files = rows_of(runtime, ignored), files_of(runtime)
    ids = request.getfixturevalue("ids")
    client.http.post(
        f"/v1/enrolments/{ids.enrolment_id}/correct", json={"text": "Set red."}
    ).raise_for_status()
    before = rows_of(runtime)
    stray(runtime, ids.case_id)

    erased(client, f"cases/{ids.case_id}")
    after = rows_of(runtime, ignored)
    assert {name for name in after if after[name] != others[name]} <= NOT_OF_A_CASE
    assert files_of(runtime) == their_files
    assert_no_trace(runtime, "erase_case")
    assert client.http.get(f"/v1/clips/{twin['id']}/file").content == faceless_video.read_bytes()
    (entry,) = entries_of(runtime, "erase_case")
    assert (entry.actor, entry.authority, entry.case_id) == ("owner", "Warrant", UUID(ids.case_id))
    for table in ("files", "jobs", "clips"):
        expected = {str(row.id) for row in before[table] if row.case_id == entry.case_id}
        assert set(entry.details["erased"][table]) == expected != set()
    assert rows_of(runtime)["audit_entries"][: len(before["audit_entries"])] == before["audit_entries"]


@on_sqlite
def test_an_upload_does_not_show_that_another_case_has_the_file(runtime, client, client_for, faceless_video):
    first_case, _, first = new_case(client, faceless_video)
    _, _, second = new_case(client_for("stranger"), faceless_video)
    assert {name for name in first if first[name] != second[name]} == {
        "id",
        "case_id",
        "created_at",
        "created_by",
    }
    keys = files_of(runtime)
    assert len(keys) == 6
    assert len({key.partition("/")[2] for key in keys} - {first["sha256"]}) == 6
    erased(client, f"cases/{first_case}")
    assert files_of(runtime) == {
        key: sha256 for key, sha256 in keys.items() if key.startswith(second["case_id"])
    }


@on_sqlite
def test_a_subject_takes_its_footage_and_results_and_leaves_the_evidence(runtime, client, ids):
    keyed = {"headers": {"Idempotency-Key": "k"}}
    client.http.post(f"/v1/subjects/{ids.subject_id}/checks", **keyed).raise_for_status()
    erased(client, f"subjects/{ids.subject_id}")
    assert surviving(client, ids) == {"clip", "known_clip", "survey"}
    assert [clip.purpose for clip in rows_of(runtime)["clips"]] == ["evidence"] * 2
    assert_no_trace(runtime, "erase_subject")
    problem(client.http.post(f"/v1/subjects/{ids.subject_id}/checks", **keyed), 404, "not_found")


def test_a_clip_takes_every_result_that_read_it(runtime, client, ids):
    targets = [{"clip_id": ids.known_clip_id}, {"clip_id": ids.clip_id}]
    both, other = (
        client.post("/v1/searches", model_id=ids.model_id, targets=each, keywords=["a"])["id"]
        for each in (targets, targets[:1])
    )
    enrolled = client.get(f"/v1/enrolments/{ids.enrolment_id}")["clip"]["id"]
    problem(client.http.delete(f"/v1/clips/{enrolled}"), 409, "not_evidence")
    erased(client, f"clips/{ids.clip_id}")
    assert surviving(client, ids) == {"subject", "enrolment", "check", "model", "known_clip", "validation"}
    assert [client.http.get(f"/v1/searches/{each}").status_code for each in (both, other)] == [404, 200]
    assert_no_trace(runtime, "erase_clip")


@on_sqlite
def test_results_about_other_footage_go_only_when_that_is_asked(runtime, client, ids):
    reading = {"clip_id": ids.clip_id, "model_id": ids.model_id, "validation_id": ids.validation_id}
    validated = client.post("/v1/transcriptions", **reading)["id"]
    assert ids.validation_id in problem(client.http.delete(f"/v1/clips/{ids.known_clip_id}"), 409, "in_use")
    erased(client, f"clips/{ids.known_clip_id}?cascade=true")
    problem(client.http.get(f"/v1/transcriptions/{validated}"), 404, "not_found")
    assert {"transcription", "model"} <= surviving(client, ids)

    matched = client.post(f"/v1/subjects/{ids.subject_id}/models", match_clip_id=ids.clip_id)["id"]
    assert matched in problem(client.http.delete(f"/v1/clips/{ids.clip_id}"), 409, "in_use")
    erased(client, f"clips/{ids.clip_id}?cascade=true")
    assert [each["id"] for each in client.get(f"/v1/subjects/{ids.subject_id}/models")["items"]] == [
        ids.model_id
    ]
    assert_no_trace(runtime, "erase_clip")


@on_sqlite
def test_retimed_clips_go_with_their_upload_but_never_take_it(runtime, client, faceless_video):
    upload = new_case(client, faceless_video)[2]["id"]
    wrong, right = (client.post(f"/v1/clips/{upload}/retime", frame_rate=rate)["id"] for rate in (5, 10))
    erased(client, f"clips/{wrong}")
    assert client.http.get(f"/v1/clips/{right}/file").content == faceless_video.read_bytes()
    assert right in problem(client.http.delete(f"/v1/clips/{upload}"), 409, "in_use")
    erased(client, f"clips/{upload}?cascade=true")
    assert len(files_of(runtime)) == 2  # The enrolment's.
    assert_no_trace(runtime, "erase_clip")


@on_sqlite
def test_no_byte_of_a_case_is_left_under_the_home(runtime, settings, client, faceless_video, other_video):
    """Rows that grow among those of another case make SQLite move them, which leaves copies behind."""
    kept, *_ = new_case(client, other_video)
    case, _, clip = new_case(client, faceless_video, "marmalade")
    rng, owner = random.Random(0), UUID(clip["created_by"])
    with runtime.transaction() as tx:
        for _ in range(1500):
            case_id, word = rng.choice([(case, "marmalade"), (kept, "plain")])
            row = {"id": UUID(int=rng.getrandbits(128)), "case_id": UUID(case_id), "created_by": owner}
            tx.connection().execute(insert(Subject), row | {"label": word})
            growing = update(Subject).filter_by(id=row["id"])
            tx.connection().execute(growing.values(label=word * rng.randrange(1, 100)))
    sought = b"marmalade", faceless_video.read_bytes()[-200:]
    assert all(holders_of(settings.home, each) for each in sought)
    erased(client, f"cases/{case}")
    assert [holders_of(settings.home, each) for each in sought] == [[], []]
    assert holders_of(settings.home, b"plain")


@on_sqlite
def test_the_sweeper_finishes_after_a_kill_and_looks_again_a_day_later(
    runtime, client, faceless_video, monkeypatch
):
    case, _, clip = new_case(client, faceless_video)
    with runtime.transaction(Deed("erase_case")) as tx:
        erase_case(tx, Caller(UUID(clip["created_by"]), "owner", Role.INVESTIGATOR), UUID(case))
    assert len(files_of(runtime)) == 3
    tidy(runtime)
    assert files_of(runtime) == {}
    stray(runtime, case)
    monkeypatch.setattr("v2t.erasure.remnants.now", lambda: now() + timedelta(hours=25))
    tidy(runtime)
    assert (files_of(runtime), rows_of(runtime)["remnants"]) == ({}, [])


def test_a_file_that_resists_is_admitted_and_blocks_no_other(runtime, client, faceless_video, monkeypatch):
    _, subject, _ = new_case(client, faceless_video)
    delete, stuck = runtime.store.delete, []

    def refuse_the_first(key):
        stuck.append(key)
        if key == stuck[0]:
            raise PermissionError(key)
        delete(key)

    with monkeypatch.context() as patch:
        patch.setattr(runtime.store, "delete", refuse_the_first)
        assert client.http.delete(f"/v1/subjects/{subject}").status_code == 202
        tidy(runtime)
        assert [each.place for each in rows_of(runtime)["remnants"]] == stuck[:1]
    tidy(runtime)
    assert_no_trace(runtime, "erase_subject")


@on_sqlite
def test_a_large_database_is_zeroed_but_not_rewritten(settings, client, faceless_video, monkeypatch, caplog):
    monkeypatch.setattr("v2t.erasure.scrubbing.MOST_REWRITTEN_BYTES", 1000)
    erased(client, f"cases/{new_case(client, faceless_video, 'marmalade')[0]}")
    assert "Run VACUUM" in caplog.text
    assert holders_of(settings.home, b"marmalade") == []


@on_sqlite
def test_a_long_reader_only_delays_the_scrubbing(runtime, settings, client, faceless_video, monkeypatch):
    monkeypatch.setattr("v2t.erasure.scrubbing.PATIENCE_MS", 50)
    case, *_ = new_case(client, faceless_video, "marmalade")
    with closing(sqlite3.connect(runtime.engine.url.database)) as reader:
        reader.execute("BEGIN").execute("SELECT * FROM cases").fetchall()
        assert client.http.delete(f"/v1/cases/{case}").status_code == 202
        assert files_of(runtime) == {}
    tidy(runtime)
    assert holders_of(settings.home, b"marmalade") == []


@pytest.mark.parametrize(
    ("database_url", "kind"), [("sqlite", "subject"), ("postgres", "case")], indirect=["database_url"]
)
def test_an_upload_that_is_overtaken_leaves_nothing(
    runtime, client, subject, faceless_video, monkeypatch, kind
):
    target, put = f"{kind}s/{client.get(subject)['case_id' if kind == 'case' else 'id']}", runtime.store.put

    def put_late(*stored):
        erased(client, target)
        put(*stored)

    monkeypatch.setattr(runtime.store, "put", put_late)
    sent = {"files": {"file": faceless_video.read_bytes()}, "data": {"text": "set"}}
    problem(client.http.post(f"{subject}/enrolments", **sent), 404, "not_found")
    assert (files_of(runtime), rows_of(runtime)["files"]) == ({}, [])


@on_sqlite
def test_a_job_that_is_overtaken_stores_nothing(runtime, client, faceless_video, caplog):
    case, _, clip = new_case(client, faceless_video)
    client.post(f"/v1/clips/{clip['id']}/faces")

    def survey(attempt):
        erased(client, f"cases/{case}")
        with runtime.store.draft() as path, runtime.transaction() as tx:
            tx.insert(keep(tx, Draft.of(path), UUID(case), UUID(clip["created_by"])))

    run_jobs(runtime, {"survey": survey}, Event())
    assert "unexpected" not in caplog.text
    assert (files_of(runtime), rows_of(runtime)["jobs"]) == ({}, [])


@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
def test_what_a_job_adds_during_the_erasure_goes_too(runtime, client, faceless_video, monkeypatch):
    clip = new_case(client, faceless_video)[2]["id"]
    late = [UUID(client.post(f"/v1/clips/{clip}/faces")["id"])]

    def add_a_face(*_):
        if late:
            with runtime.transaction() as tx:
                tx.insert(
                    Face(
                        survey_id=late.pop(),
                        position=0,
                        box=[],
                        start=0,
                        end=1,
                        lip_height_px=9,
                        sightings=[],
                    )
                )

    monkeypatch.setattr("v2t.erasure.service._forget_replies", add_a_face)
    erased(client, f"clips/{clip}")
    assert len(entries_of(runtime, "erase_clip")[0].details["erased"]["faces"]) == 1


def test_callers_during_an_erasure_meet_no_fault(runtime, client, ids):
    case, reading = f"/v1/cases/{ids.case_id}", {"clip_id": ids.clip_id, "model_id": ids.model_id}
    work = [
        ("POST", "/v1/transcriptions", reading),
        ("GET", f"{case}/transcriptions", None),
        ("POST", f"/v1/clips/{ids.clip_id}/surveys", {"box": [0, 0, 9, 9]}),
        ("POST", f"/v1/searches/{ids.search_id}/cancel", None),
    ]
    targets = f"/v1/clips/{ids.clip_id}", f"/v1/subjects/{ids.subject_id}", case
    calls = [each for path in targets for each in (*work, *[("DELETE", path, None)] * 2, *work)]
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda call: client.http.request(*call[:2], json=call[2]), calls))
    assert {each.status_code for each in answers} <= {200, 202, 204, 404}
    assert len([each for each in entries_of(runtime, "erase_case") if each.outcome == "done"]) == 1
    assert (files_of(runtime), rows_of(runtime)["jobs"]) == ({}, [])


@on_sqlite
def test_a_worker_forgets_only_what_is_erased(runtime, client, faceless_video):
    clip, loads = new_case(client, faceless_video)[2], []
    load, keys = kept_loaded(3)(lambda _, file: loads.append(file.key) or file.key), set(files_of(runtime))
    files = [Stored(uuid4(), key, "") for key in keys]
    assert {load(runtime, file) for file in files} == keys
    erased(client, f"clips/{clip['id']}")
    forget_erased(runtime)
    assert {load(runtime, file) for file in files} == keys
    assert loads[3:] == list(keys - set(files_of(runtime)))
