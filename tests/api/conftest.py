"""The API on a real socket, with no worker: jobs stay queued until a test calls `work`."""

import ssl
from contextlib import contextmanager
from threading import Event, Thread
from types import SimpleNamespace
from unittest.mock import patch
from uuid import UUID

import pytest

from tests.support.footage import faceless
from tests.support.known import ENOUGH_WORDS
from tests.support.marking import PLAIN_FACE
from tests.support.servers import eventually
from tests.support.talkers import in_company, with_voice
from tests.support.tus import begin
from v2t.jobs.runner import run_jobs
from v2t.surveys.tables import Face
from v2t.users.roles import Role
from v2t.users.service import create_key
from v2t.webhooks.tables import Webhook
from v2t_api.app import create_app
from v2t_api.server import listen, server_for, url_of
from v2t_cli.client import Client
from v2t_worker.main import WORK_BY_KIND

_ROUTES = []
_NO_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # The default spends a while loading authorities.


def _app_with_shared_routes(runtime):
    """FastAPI is slow to prepare routes and their document. They find the runtime through each request."""
    app = create_app(runtime)
    _ROUTES[:] = app.router.routes[:] = _ROUTES or app.router.routes
    return app


@pytest.fixture
def serving():
    """Serves a runtime, and gives a function that makes clients of it."""

    @contextmanager
    def serve(runtime):
        def client_for(name="owner", role=Role.INVESTIGATOR):
            with runtime.transaction() as tx:
                return Client(url, create_key(tx, name, role), _NO_TLS)

        with patch("v2t_api.server.create_app", _app_with_shared_routes):
            server = server_for(runtime)
        url = url_of(listener := listen("127.0.0.1", 0))
        Thread(target=server.run, args=([listener],)).start()
        try:
            yield client_for
        finally:  # The rest of uvicorn's stop is sleep, which the next test need not wait for.
            eventually(lambda: server.started)
            server.should_exit = True
            eventually(lambda: not server.server_state.tasks)

    return serve


@pytest.fixture
def client_for(runtime, serving):
    with serving(runtime) as client_for:
        yield client_for


@pytest.fixture
def client(client_for):
    return client_for()


@pytest.fixture
def work(runtime):
    return lambda: run_jobs(runtime, WORK_BY_KIND, Event())


@pytest.fixture
def subject(client):
    """The path of a subject in a case that has no jobs."""
    case = client.post("/v1/cases", reference="C/1", authority="Warrant")["id"]
    return f"/v1/subjects/{client.post(f'/v1/cases/{case}/subjects', label='Al Smith')['id']}"


@pytest.fixture(scope="session")
def other_video(tmp_path_factory):
    return faceless(tmp_path_factory.mktemp("footage") / "other.mp4", frames=11)


@pytest.fixture(scope="session")
def voiced_video(tmp_path_factory):
    return with_voice(tmp_path_factory.mktemp("footage") / "voiced.mp4")


@pytest.fixture(scope="session")
def crowded_video(tmp_path_factory):
    return in_company(tmp_path_factory.mktemp("footage") / "crowded.mp4")


@pytest.fixture
def ids(client, runtime, faceless_video, other_video):
    """One record of each kind, all in one case."""
    case = client.post("/v1/cases", reference="A/1", authority="Warrant")["id"]
    subject = client.post(f"/v1/cases/{case}/subjects", label="Subject A")["id"]
    enrolment = client.upload(f"/v1/subjects/{subject}/enrolments", faceless_video, text="Set blue now.")[
        "id"
    ]
    key_frame = client.http.put(f"/v1/enrolments/{enrolment}/frames/0/landmarks", json={"points": PLAIN_FACE})
    model = client.post(f"/v1/subjects/{subject}/models")["id"]
    clip = client.upload(f"/v1/cases/{case}/clips", faceless_video)["id"]
    known = [{"clip_id": client.upload(f"/v1/cases/{case}/clips", other_video)["id"], "text": ENOUGH_WORDS}]
    reading = {"clip_id": clip, "model_id": model}
    survey = client.post(f"/v1/clips/{clip}/surveys", box=[0, 0, 9, 9])["id"]
    face = Face(
        position=0, box=[0, 0, 9, 9], start=0, end=1, lip_height_px=9, sightings=[], thumbnail=b"JPEG"
    )
    owner = UUID(client.get(f"/v1/cases/{case}")["created_by"])
    webhook = Webhook(case_id=UUID(case), created_by=owner, url="http://127.0.0.1/hook", signing_secret="")
    with runtime.transaction() as tx:
        face.survey_id = UUID(survey)
        tx.insert(face)
        tx.insert(webhook)
    return SimpleNamespace(
        survey_id=survey,
        face_id=str(face.id),
        webhook_id=str(webhook.id),
        case_id=case,
        member_id=client.get(f"/v1/cases/{case}/members")["items"][0]["id"],
        subject_id=subject,
        enrolment_id=enrolment,
        frame=0,
        part=0,
        upload_id=begin(client, case),
        key_frame_id=key_frame.json()["id"],
        suggestion_id=client.post(f"/v1/enrolments/{enrolment}/suggestions", count=1)["id"],
        check_id=client.post(f"/v1/subjects/{subject}/checks")["id"],
        model_id=model,
        clip_id=clip,
        transcription_id=client.post("/v1/transcriptions", **reading)["id"],
        search_id=client.post("/v1/searches", model_id=model, targets=[{"clip_id": clip}], keywords=["a"])[
            "id"
        ],
        comparison_id=client.post("/v1/comparisons", **reading, phrases=["set", "lay"])["id"],
        known_clip_id=known[0]["clip_id"],
        validation_id=client.post(f"/v1/models/{model}/validations", camera="Till", clips=known)["id"],
    )


@pytest.fixture
def stored_files(settings):
    return lambda: sorted(path for path in settings.folder("files").rglob("*") if path.is_file())
