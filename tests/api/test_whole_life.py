"""One case, through every feature in turn, from its first upload to its erasure."""

import io
import json
from threading import Event
from uuid import UUID, uuid4
from zipfile import ZipFile

import pytest

from tests.support.contents import LOG, files_of, holders_of, rows_of
from tests.support.databases import embedded_and_deployed
from tests.support.receivers import receiver
from tests.support.trained import install_model
from tests.support.tus import uploaded, use
from v2t.audit.heads import read_heads
from v2t.backups.making import back_up
from v2t.backups.restoring import restore_from
from v2t.runtime import Runtime
from v2t.users.roles import Role
from v2t.verification.service import verify
from v2t.webhooks.courier import Courier
from v2t_migrations.schema import upgrade

TYPED = "marmalade"
"""In everything that a user types, but for the case's authority."""


def twice(send):
    """The reply to a request that is repeated under its key."""
    key = {"Idempotency-Key": str(uuid4())}
    first, second = (send(key).raise_for_status() for _ in "ab")
    assert (second.json(), second.headers["Idempotent-Replayed"]) == (first.json(), "true")
    return first.json()


def post(client, path, **body):
    return twice(lambda key: client.http.post(path, json=body, headers=key))


def resumed(client, case_id, path, video, **fields):
    upload_id = uploaded(client, case_id, video.read_bytes())
    return twice(lambda key: use(client, path, upload_id, key, source=TYPED, **fields))


def assert_sound(runtime, heads):
    report = verify(runtime, heads)
    assert (report.faults, report.notes) == ([], {})
    return report


@pytest.fixture
def restored(request, settings, tmp_path):
    """An empty service of the same kind."""
    others = {"home": tmp_path / "restored"}
    if settings.database_url:
        others["database_url"] = request.getfixturevalue("postgres").new_database()
        others |= request.getfixturevalue("s3").new_store()
    runtime = Runtime(settings.model_copy(update=others))
    upgrade(runtime.engine)
    yield runtime
    runtime.engine.dispose()


@embedded_and_deployed
def test_a_case_is_worked_disclosed_restored_and_erased(
    runtime, client, client_for, work, drawn_corpus, saved_model, restored, serving, tmp_path
):
    admin, second = client_for("admin", Role.ADMIN), client_for("second")
    take, evidence = drawn_corpus.train[0], drawn_corpus.test[0]
    case_id = post(client, "/v1/cases", reference=TYPED, authority="Warrant", metadata={TYPED: 1})["id"]
    case = f"/v1/cases/{case_id}"
    post(client, f"{case}/members", name="second")
    subject = "/v1/subjects/" + post(client, f"{case}/subjects", label=TYPED)["id"]
    resumed(client, case_id, f"{subject}/enrolments", take.path, text=" ".join(take.words))
    clip_id = resumed(client, case_id, f"{case}/clips", evidence.path, exhibit_reference=TYPED)["id"]
    clip = f"/v1/clips/{clip_id}"
    uploaded(client, case_id, TYPED.encode() * 2)  # It is never used.

    with receiver() as site:
        hook = admin.post("/v1/webhooks", url=f"{site.url}/{TYPED}", case_id=case_id)
        model_id = post(client, f"{subject}/models")["id"]
        install_model(runtime, model_id, saved_model)
        asked = {"model_id": model_id, "metadata": {"note": TYPED}}
        reading = post(client, "/v1/transcriptions", clip_id=clip_id, grammar=drawn_corpus.grammar, **asked)
        keywords = [max(evidence.words, key=len)]
        search = post(client, "/v1/searches", targets=[{"clip_id": clip_id}], keywords=keywords, **asked)
        part, mouth = f"{clip}/playback/0", f"{clip}/playback/0/mouth"
        client.get(part), client.get(mouth, model_id=model_id)
        work()
        Courier(runtime).deliver(UUID(hook["id"]), Event())
    told = {json.loads(each.body)["data"]["id"] for each in site.requests}
    assert told == {model_id, reading["id"], search["id"]}

    result, hits = f"/v1/transcriptions/{reading['id']}", f"/v1/searches/{search['id']}"
    assert second.get(mouth, model_id=model_id)["mouths"]
    second.request("GET", f"{part}/video")
    assert post(second, f"{clip}/readings", text=TYPED, note=TYPED)["blind"]
    assert client.result(result)["text"].split() == list(evidence.words)
    assert client.result(hits)["hits"]
    post(client, f"{result}/reviews", decision="correct", position=0, text=TYPED, note=TYPED)
    post(client, f"{hits}/reviews", decision="accept", position=0, note=TYPED)
    assert client.request("GET", f"{hits}/export?format=pdf").content.startswith(b"%PDF")
    with ZipFile(io.BytesIO(client.request("GET", f"{result}/export?format=zip").content)) as bundle:
        (opinions,) = (json.loads(bundle.read(each)) for each in bundle.namelist() if "reviews" in each)
    assert [len(opinions[kind]) for kind in ("reviews", "readings")] == [1, 1]
    client.json("PUT", f"{case}/hold", json={"reason": TYPED})
    heads = read_heads(admin.get("/v1/audit/head")["text"])
    assert assert_sound(runtime, heads).results == 3

    heads += read_heads(back_up(runtime, tmp_path / "backup", upgrade).summary)
    restore_from(restored, tmp_path / "backup", upgrade)
    assert assert_sound(restored, heads).results == 3
    with serving(restored) as caller_of:
        assert caller_of().get(result) == client.get(result)
        assert caller_of().request("GET", f"{clip}/file").content == evidence.path.read_bytes()

    admin.request("DELETE", f"{case}/hold")
    for path, results_left in ((clip, 1), (subject, 0), (case, 0)):
        assert client.request("DELETE", path).status_code == 204
        assert assert_sound(runtime, heads).results == results_left
    rows = rows_of(runtime)
    assert {name for name in rows if rows[name]} == {*LOG, "users", "api_keys", "remnants"}
    assert TYPED not in str(rows)
    assert (files_of(runtime), holders_of(runtime.settings.home, TYPED.encode())) == ({}, [])
