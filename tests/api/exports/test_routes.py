import hashlib
import re
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

from tests.support.databases import on_sqlite
from tests.support.problems import problem
from v2t.audit.extract import extract
from v2t.exports.formats import FITTING
from v2t.exports.writers import write
from v2t_api.exports import routes


def exports_in(runtime):
    return [entry for entry in extract(runtime) if entry["action"].startswith("export_")]


def await_no_drafts(stored_files):
    """One is removed just after its last byte is sent."""
    deadline = time.monotonic() + 20
    while any(path.parent.name == "drafts" for path in stored_files()):
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_every_export_is_a_named_file_whose_hash_is_logged_once(client, runtime, planted, stored_files):
    expected, types = [], {}
    for kind, formats in FITTING.items():
        for each in formats:
            path = f"{getattr(planted, kind)}/export?format={each}" + "&end=0.2" * (each == "mp4")
            response = client.http.get(path, headers={"Range": "bytes=0-9"})
            assert response.status_code == 200, response.text
            name = rf'attachment; filename="machine-lip-reading-{kind}-[\w-]+\.{each}"'
            assert re.fullmatch(name, response.headers["content-disposition"], re.IGNORECASE)
            types[each] = response.headers["content-type"]
            expected.append((f"export_{kind}", each, hashlib.sha256(response.content).hexdigest()))
    logged = [(e["action"], e["details"]["format"], e["details"]["sha256"]) for e in exports_in(runtime)]
    assert logged == expected
    assert (types["pdf"], types["mp4"], types["vtt"]) == (
        "application/pdf",
        "video/mp4",
        "text/vtt; charset=utf-8",
    )
    await_no_drafts(stored_files)


@on_sqlite
def test_json_is_what_the_api_gives_with_the_reviews_beside_it(client, planted):
    readings = [client.post(f"/v1/clips/{planted.clip['id']}/readings", text="sat")]
    for job in (planted.transcription, planted.search):
        reviews = [client.post(f"{job}/reviews", position=0, decision="unsure")]
        exported = client.get(f"{job}/export")
        assert exported.items() >= (client.get(job) | {"reviews": reviews, "readings": readings}).items()
        assert "fallible" in exported["cautions"][0]


@on_sqlite
def test_what_cannot_be_exported_is_refused_and_leaves_nothing(client, runtime, planted, stored_files):
    queued = f"/v1/transcriptions/{client.post('/v1/transcriptions', **planted.reading)['id']}"
    for job, query, status, code in [
        (queued, "format=pdf", 409, "no_result"),
        (planted.search, "format=ctm", 422, "format_does_not_fit"),
        (planted.comparison, "format=srt", 422, "format_does_not_fit"),
        (planted.search, f"format=srt&clip_id={planted.case}", 422, "clip_not_chosen"),
        (planted.transcription, "format=docx", 422, "invalid_request"),
        (planted.transcription, "format=txt&start=1", 422, "invalid_request"),
        (planted.transcription, "format=mp4&start=2&end=1", 422, "invalid_request"),
        (planted.transcription, "format=mp4&start=3", 422, "bad_range"),
    ]:
        problem(client.http.get(f"{job}/export?{query}"), status, code)
    assert not exports_in(runtime)
    await_no_drafts(stored_files)


@on_sqlite
def test_videos_take_turns_and_hold_up_nothing_else(client, runtime, planted, monkeypatch):
    started, go_on, write, writing = Event(), Event(), routes.write, []

    def held(runtime, gathered, path):
        if gathered.order.format == "mp4":
            writing.append(path)
            started.set()
            go_on.wait(60)
        return write(runtime, gathered, path)

    monkeypatch.setattr(routes, "write", held)
    with ThreadPoolExecutor(4) as pool:
        path = f"{planted.transcription}/export?format="
        videos = [pool.submit(client.http.get, f"{path}mp4&end=0.1") for _ in range(4)]
        started.wait(60)
        others = [client.http.get(path + each).status_code for each in ("txt", "pdf")]
        meanwhile = len(writing), runtime.engine.pool.checkedout()
        go_on.set()
    assert (others, meanwhile) == ([200, 200], (1, 0))
    assert [each.result().status_code for each in videos] == [200] * 4


@on_sqlite
def test_an_export_ends_blindness(client, client_for, planted):
    colleague = client_for("colleague")
    client.post(f"/v1/cases/{planted.case}/members", name="colleague")
    blindness = f"/v1/clips/{planted.clip['id']}/blindness"
    assert colleague.get(blindness)["blind"]
    colleague.http.get(f"{planted.transcription}/export?format=srt")
    assert not colleague.get(blindness)["blind"]


@on_sqlite
def test_an_export_that_an_erasure_overtakes_is_not_found(client, planted, monkeypatch):
    def erasing_first(*arguments):
        client.http.delete(f"/v1/cases/{planted.case}").raise_for_status()
        return write(*arguments)

    monkeypatch.setattr("v2t_api.exports.routes.write", erasing_first)
    problem(client.http.get(f"{planted.transcription}/export?format=mp4"), 404, "not_found")
