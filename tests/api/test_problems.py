import errno
import json
from uuid import uuid4

from tests.support.databases import on_sqlite
from tests.support.problems import problem
from v2t.runtime import Runtime
from v2t_api.bodies import MAX_JSON_BYTES
from v2t_cli.processes import free_port

JSON = {"Content-Type": "application/json"}


@on_sqlite
def test_routing_errors_are_problems(client):
    problem(client.http.get("/v1/nothing"), 404, "not_found")
    problem(client.http.get("/v1/cases/not-an-id"), 404, "not_found")
    response = client.http.put("/v1/me")
    problem(response, 405, "method_not_allowed")
    assert "GET" in response.headers["Allow"]


@on_sqlite
def test_a_bad_body_names_its_field(client):
    def refusal(content, status=422, code="invalid_request"):
        return problem(client.http.post("/v1/cases", content=content, headers=JSON), status, code)

    assert "authority" in refusal('{"reference": "A"}')
    assert "autority" in refusal('{"reference": "A", "authority": "B", "autority": "B"}')
    assert "JSON" in refusal('{"reference": ')
    assert "1,048,576" in refusal(" " * (MAX_JSON_BYTES + 1), 413, "request_too_large")


def test_text_that_a_database_cannot_hold_is_refused(client, ids):
    models, reading = (
        f"/v1/subjects/{ids.subject_id}/models",
        {"clip_id": ids.clip_id, "model_id": ids.model_id},
    )
    model, clip = f"/v1/models/{ids.model_id}", {"clip_id": ids.clip_id}
    for bad in ("a\0b", "a\ud800b", "a" * 300_000):
        requests = [
            ("/v1/cases", {"reference": bad, "authority": "B"}),
            ("/v1/cases", {"reference": "A", "authority": bad}),
            ("/v1/cases", {"reference": "A", "authority": "B", bad: 1}),
            (f"/v1/cases/{ids.case_id}/subjects", {"label": bad}),
            (f"/v1/cases/{ids.case_id}/members", {"name": bad}),
            (models, {"recipe": bad}),
            (models, {"recipe": {"units": bad}}),
            (models, {"pronunciations": {bad: ["Z EH D"]}}),
            (models, {"pronunciations": {"z": [bad]}}),
            ("/v1/transcriptions", reading | {"grammar": bad}),
            ("/v1/searches", {"model_id": ids.model_id, "targets": [clip], "keywords": [bad]}),
            ("/v1/comparisons", reading | {"phrases": ["set", bad]}),
            (f"{model}/keywords", {"keywords": [bad]}),
            (f"{model}/keywords", {"keywords": ["set"], "pronunciations": {bad: ["Z EH D"]}}),
            (f"{model}/validations", {"camera": bad, "clips": [clip | {"text": "set"}]}),
            (f"{model}/validations", {"camera": "Till", "clips": [clip | {"text": bad}]}),
        ]
        for path, body in requests:
            response = client.http.post(path, content=json.dumps(body), headers=JSON)
            assert len(problem(response, 422, "invalid_request")) < 1000


def test_other_text_comes_back_as_it_was_given(client):
    reference = "'; DROP TABLE cases; -- <script>%s {0} \\u0000 Ж🙂"
    case = client.post("/v1/cases", reference=reference, authority="Line one\nLine two")
    assert client.get(f"/v1/cases/{case['id']}") == case
    assert (case["reference"], case["authority"]) == (reference, "Line one\nLine two")


@on_sqlite
def test_an_unexpected_error_shows_nothing_of_the_server(client, ids, monkeypatch):
    def broken(*_):
        raise RuntimeError("/secret/path")

    monkeypatch.setattr("v2t.subjects.service.add_subject", broken)
    response = client.http.post(f"/v1/cases/{ids.case_id}/subjects", json={"label": "B"})
    assert "secret" not in problem(response, 500, "internal_error")


@on_sqlite
def test_a_full_disk_is_named(client, ids, faceless_video, stored_files, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = stored_files()
    monkeypatch.setattr("v2t.files.folder_store.sync", full)
    response = client.http.post(f"/v1/cases/{ids.case_id}/clips", files={"file": faceless_video.read_bytes()})
    problem(response, 507, "storage_full")
    assert stored_files() == before


def test_the_service_is_live_but_not_ready_without_its_database(settings, serving, client):
    url = f"postgresql://v2t@127.0.0.1:{free_port()}/v2t"
    runtime = Runtime(settings)
    with serving(runtime) as client_for:
        caller = client_for()
        runtime.engine = Runtime(settings.model_copy(update={"database_url": url})).engine
        assert caller.get("/health/live") == {"status": "live"}
        problem(caller.http.get("/health/ready"), 503, "unavailable")
        problem(caller.http.get("/v1/cases"), 503, "unavailable")


@on_sqlite
def test_true_is_never_taken_for_a_number(client):
    some = str(uuid4())
    reading = {"model_id": some, "keywords": ["set"], "targets": [{"clip_id": some}]}
    for method, path, body, field in (
        ("POST", f"clips/{some}/retime", {"frame_rate": True}, "frame_rate"),
        ("POST", f"clips/{some}/surveys", {"box": [0, 0, True, 9]}, "box"),
        ("POST", "searches", reading | {"min_confidence": False}, "min_confidence"),
        ("POST", "searches", reading | {"targets": [{"clip_id": some, "end": True}]}, "end"),
        ("POST", f"subjects/{some}/models", {"recipe": {"effort": True}}, "recipe"),
        ("POST", f"enrolments/{some}/suggestions", {"count": True}, "count"),
        ("PUT", f"enrolments/{some}/frames/0/landmarks", {"points": [None, [1, True]]}, "points"),
    ):
        refusal = problem(client.http.request(method, f"/v1/{path}", json=body), 422, "invalid_request")
        assert f"`{field}` has true or false" in refusal
    truths = {"recipe": {"sweep": False}, "metadata": {"urgent": [True]}}
    problem(client.http.post(f"/v1/subjects/{some}/models", json=truths), 404, "not_found")
