import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from http.client import HTTPConnection
from threading import Event

import anyio
import httpx

from tests.support.databases import on_sqlite
from tests.support.deployment import Deployment, environment
from tests.support.problems import problem
from tests.support.servers import eventually
from v2t_api.server import server_for

pytestmark = on_sqlite


@contextmanager
def api(runtime, **settings):
    with ExitStack() as stack:
        service = Deployment(environment(home=runtime.settings.home, **settings), stack)
        service.connect(service.start("api", "--port", str(service.port)))
        yield service


def upload_in_two_halves(client, video, go_on):
    case = client.post("/v1/cases", reference="A/2", authority="Warrant")["id"]
    whole = client.http.build_request("POST", f"/v1/cases/{case}/clips", files={"file": video.read_bytes()})
    body = whole.read()

    def halves():
        yield body[: len(body) // 2]
        go_on.wait(300)
        yield body[len(body) // 2 :]

    return client.http.post(whole.url, content=halves(), headers=whole.headers)


def drafts(runtime):
    return list((runtime.settings.folder("files") / "drafts").iterdir())


def readiness(client):
    try:
        return client.http.get("/health/ready").json().get("code", "ready")
    except httpx.TransportError:
        return "closed"


def test_waiters_are_answered_and_an_upload_is_finished(runtime, faceless_video):
    go_on = Event()
    with api(runtime, shutdown_seconds=300, drain_seconds=1) as service, ThreadPoolExecutor() as pool:
        client, path = service.client, service.survey_path(faceless_video)
        client.http.timeout = 50  # Less than the wait, so that only an early answer will do.
        upload = pool.submit(upload_in_two_halves, client, faceless_video, go_on)
        waiter = pool.submit(client.get, path, wait=60)
        try:
            eventually(lambda: drafts(runtime) and client.get(path.replace("faces", "surveys"))["items"])
            service.processes["api"].terminate()
            assert waiter.result()["status"] == "queued"
            assert readiness(client) in {"shutting_down", "closed"}
            eventually(lambda: readiness(client) == "closed")
        finally:
            go_on.set()
        assert upload.result().status_code == 201
        assert service.processes["api"].wait() == 0


def test_an_upload_that_outlasts_the_time_is_told_so_and_leaves_nothing(runtime, stored_files):
    with api(runtime, shutdown_seconds=1) as service:
        client = service.client
        case = client.post("/v1/cases", reference="A/2", authority="Warrant")["id"]
        part = b'--x\r\nContent-Disposition: form-data; name="file"\r\n\r\nhalf'
        headers = {"Content-Type": "multipart/form-data; boundary=x", "Content-Length": "999"}
        stalled = HTTPConnection("127.0.0.1", service.port)
        stalled.request("POST", f"/v1/cases/{case}/clips", part, {**client.http.headers, **headers})
        eventually(lambda: drafts(runtime))
        service.processes["api"].terminate()
        reply = stalled.getresponse()
        assert (reply.status, json.load(reply)["code"]) == (503, "shutting_down")
        assert reply.headers["Content-Type"] == "application/problem+json"
        assert service.processes["api"].wait() == 0
    assert stored_files() == []


def test_a_server_that_was_told_to_stop_is_not_ready(runtime):
    server = server_for(runtime)
    server.should_exit = True
    http = httpx.AsyncClient(transport=httpx.ASGITransport(server.config.app))
    problem(anyio.run(http.get, "http://127.0.0.1/health/ready"), 503, "shutting_down")
