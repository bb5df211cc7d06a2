from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

from tests.support.databases import on_sqlite
from tests.support.problems import problem
from tests.support.servers import eventually
from v2t.runtime import Runtime
from v2t_api.calls import Call
from v2t_cli.processes import free_port


def grammar(rule: str) -> str:
    return f"#JSGF V1.0; grammar test; public <s> = {rule};"


@on_sqlite
def test_a_recipe_is_a_name_or_an_object(client, ids):
    path = f"/v1/subjects/{ids.subject_id}/models"
    response = client.http.post(path)
    assert (response.status_code, response.json()["status"], response.json()["progress"]) == (
        202,
        "queued",
        0,
    )
    assert client.post(path, recipe="phones")["recipe"]["units"] == "phones"
    assert client.post(path, recipe={"units": "visemes"})["recipe"]["units"] == "visemes"
    assert "best" in problem(client.http.post(path, json={"recipe": "best"}), 422, "unknown_recipe")
    assert "unit" in problem(
        client.http.post(path, json={"recipe": {"unit": "phones"}}), 422, "invalid_request"
    )
    assert client.post(path, recipe={"base": "bear-2014", "language": "unigram"})["recipe"]["states"] == 5
    assert "`scorer`" in problem(
        client.http.post(path, json={"recipe": {"features": "dct"}}), 422, "invalid_request"
    )
    assert len(client.get(path)["items"]) == 5


@on_sqlite
def test_an_unknown_word_is_traced_and_can_be_pronounced_or_withdrawn(client, ids, faceless_video):
    subject = f"/v1/subjects/{ids.subject_id}"
    mistyped = client.upload(f"{subject}/enrolments", faceless_video, text="set blorfle now")["id"]
    detail = problem(client.http.post(f"{subject}/models"), 422, "unknown_word")
    assert "blorfle" in detail
    assert mistyped in detail
    assert ids.enrolment_id not in detail

    bad = {"pronunciations": {"blorfle": ["B QQ"]}}
    problem(client.http.post(f"{subject}/models", json=bad), 422, "bad_pronunciation")
    assert (
        client.post(f"{subject}/models", pronunciations={"blorfle": ["B L AO R F AH L"]})["status"]
        == "queued"
    )

    assert client.post(f"/v1/enrolments/{mistyped}/withdraw")["withdrawn_at"]
    assert client.post(f"{subject}/models")["status"] == "queued"
    assert len(client.get(f"{subject}/enrolments")["items"]) == 2

    client.post(f"/v1/enrolments/{ids.enrolment_id}/withdraw")
    problem(client.http.post(f"{subject}/models"), 422, "no_enrolments")


@on_sqlite
def test_a_transcription_is_checked_when_it_is_asked_for(client, ids):
    model = client.post(f"/v1/subjects/{ids.subject_id}/models", pronunciations={"blorfle": ["B L AO R F"]})

    def ask(**fields):
        return client.http.post(
            "/v1/transcriptions", json={"clip_id": ids.clip_id, "model_id": model["id"], **fields}
        )

    problem(ask(grammar=grammar("(set | lay")), 422, "bad_grammar")
    problem(ask(grammar=""), 422, "bad_grammar")
    problem(ask(face_id=str(uuid4())), 422, "unknown_face")
    detail = problem(ask(grammar=grammar("blorfle | snorfle")), 422, "unknown_word")
    assert "snorfle" in detail
    assert "blorfle" not in detail
    accepted = ask(grammar=grammar("blorfle | snorfle"), pronunciations={"snorfle": ["S N AO R F"]})
    assert (accepted.status_code, set(accepted.json()["pronunciations"])) == (202, {"blorfle", "snorfle"})

    client.post(f"/v1/models/{model['id']}/cancel")
    assert "cancelled" in problem(ask(), 409, "model_not_trained")


@on_sqlite
def test_a_wait_that_runs_out_gives_the_job_as_it_is(client, ids):
    assert client.get(f"/v1/models/{ids.model_id}", wait=0.05)["status"] == "queued"
    for wait in ("61", "-1", "nan"):
        problem(client.http.get(f"/v1/models/{ids.model_id}?wait={wait}"), 422, "invalid_request")


def test_waiting_callers_hold_no_thread_or_connection(client, ids, monkeypatch):
    """More callers wait than there are threads or connections, and all of them are looking at once."""
    callers, looking = 60, set()

    async def spy(self, job, seconds, ending=Call._ending):
        looking.add(id(self))
        await ending(self, job, seconds)

    monkeypatch.setattr(Call, "_ending", spy)
    path = f"/v1/transcriptions/{ids.transcription_id}"
    with ThreadPoolExecutor(callers) as pool:
        waits = [pool.submit(client.get, path, wait=60) for _ in range(callers)]
        eventually(lambda: len(looking) == callers)
        assert client.post(f"{path}/cancel")["status"] == "cancelled"
        assert {wait.result()["status"] for wait in waits} == {"cancelled"}


def test_callers_who_ask_for_faces_together_share_one_survey(client, ids):
    path = f"/v1/clips/{ids.clip_id}/faces"
    with ThreadPoolExecutor(8) as pool:
        (first,) = {survey["id"] for survey in pool.map(client.get, [path] * 8)}
    assert client.post(path)["id"] == first
    assert client.post(f"{path}/cancel")["status"] == client.get(path)["status"] == "cancelled"
    again = client.post(path)
    assert again["id"] != first
    assert client.get(path) == again
    assert (again["status"], again["items"], again["next"]) == ("queued", [], None)


@on_sqlite
def test_a_job_is_accepted_while_the_broker_is_down(settings, serving, ids):
    runtime = Runtime(settings.model_copy(update={"broker_url": f"redis://127.0.0.1:{free_port()}"}))
    with serving(runtime) as client_for:
        client = client_for()
        model = client.post(f"/v1/subjects/{ids.subject_id}/models")
        assert client.get(f"/v1/models/{model['id']}")["status"] == "queued"
    assert not runtime.broker.answers()


@on_sqlite
def test_hints_are_checked_and_recorded(client, ids):
    def ask(**fields):
        return client.http.post(
            "/v1/transcriptions", json={"clip_id": ids.clip_id, "model_id": ids.model_id, **fields}
        )

    hinted = ask(vocabulary=["King's Cross"], language_text="Meet me there.").json()
    assert (hinted["vocabulary"], hinted["language_text"]) == (["King's Cross"], "Meet me there.")
    assert hinted["language_weights"] == {
        "enrolment": 0.2,
        "general_english": 0.2,
        "vocabulary": 0.2,
        "language_text": 0.4,
    }
    assert ask(grammar=grammar("set")).json()["language_weights"] is None
    assert "snorfle" in problem(ask(vocabulary=["snorfle"]), 422, "unknown_word")
    problem(ask(grammar=grammar("set"), vocabulary=["lay"]), 422, "invalid_request")


@on_sqlite
def test_a_model_is_matched_only_to_a_clip_of_its_case(client, ids, faceless_video):
    path = f"/v1/subjects/{ids.subject_id}/models"
    assert client.post(path, match_clip_id=ids.clip_id)["match_clip_id"] == ids.clip_id
    other_case = client.post("/v1/cases", reference="Other", authority="A test")["id"]
    elsewhere = client.upload(f"/v1/cases/{other_case}/clips", faceless_video)["id"]
    for fields, status, code in [
        ({"match_clip_id": elsewhere}, 422, "different_cases"),
        ({"match_clip_id": str(uuid4())}, 404, "not_found"),
        ({"match_clip_id": ids.clip_id, "match_face_id": str(uuid4())}, 422, "unknown_face"),
        ({"match_clip_id": ids.clip_id, "recipe": "phones"}, 422, "invalid_request"),
        ({"match_face_id": str(uuid4())}, 422, "invalid_request"),
    ]:
        problem(client.http.post(path, json=fields), status, code)
