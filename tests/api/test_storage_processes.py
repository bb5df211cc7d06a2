"""The stores under real processes, which may be killed and need not share a home folder."""

import hashlib
from contextlib import contextmanager

import pytest

from tests.support.databases import on_sqlite
from tests.support.deployment import environment, v2t
from tests.support.s3 import on_s3
from tests.support.servers import eventually, redis_server
from tests.support.sockets import begun_request
from tests.support.tus import PATCH, begin, offset_of, patch, use
from v2t_api.tus.body import PIECE_BYTES
from v2t_cli.client import Client
from v2t_cli.processes import child, free_port


@pytest.fixture
def api(client):
    """Runs another API for the same records, and gives its process and a client of it."""

    @contextmanager
    def run(env):
        port, key = free_port(), client.http.headers["Authorization"].removeprefix("Bearer ")
        with child("api", "--port", str(port), env=env) as process:
            caller = Client(f"http://127.0.0.1:{port}", key)
            caller.await_ready(lambda: process.poll() is None)
            yield process, caller

    return run


def check_resumes_after_a_kill(process, doomed, survivor, faceless_video):
    """Kill an API during two uploads, and finish the resumable one at another."""
    video = faceless_video.read_bytes() + bytes(PIECE_BYTES + 2**22)
    case = doomed.post("/v1/cases", reference="A/1", authority="Warrant")["id"]
    clips, upload = f"/v1/cases/{case}/clips", begin(doomed, case, len(video))
    length = {"Content-Length": len(video)}
    form = length | {"Content-Type": "multipart/form-data; boundary=b"}
    part = b'--b\r\nContent-Disposition: form-data; name="file"\r\n\r\n' + video[: 2**20]
    resumable = PATCH | length | {"Upload-Offset": 0}
    with (
        begun_request(doomed, f"POST {clips}", form, part),
        begun_request(doomed, f"PATCH /v1/uploads/{upload}", resumable, video[:-1]),
    ):
        eventually(lambda: offset_of(survivor, upload))
        process.kill()
        process.wait()
    offset = offset_of(survivor, upload)
    patch(survivor, upload, offset, video[offset:])
    clip = use(survivor, clips, upload).json()
    assert clip["sha256"] == hashlib.sha256(video).hexdigest()
    assert survivor.get(clips)["items"] == [clip]


@on_sqlite
def test_uploads_to_a_folder_when_the_api_is_killed(runtime, api, client, faceless_video, stored_files):
    with api(environment(home=runtime.settings.home)) as (process, doomed):
        check_resumes_after_a_kill(process, doomed, client, faceless_video)
    runtime.store.delete_drafts(idle_seconds=0)
    assert len(stored_files()) == 1


@on_s3
@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
def test_apis_and_a_worker_that_share_no_disk(
    runtime, api, client, database_url, store_settings, tmp_path, faceless_video
):
    homes = tmp_path / "machines"
    with redis_server() as redis:
        shared = {"database_url": database_url, "broker_url": redis.url, **store_settings}
        with (
            child("worker", env=environment(home=homes / "worker", **shared)) as worker,
            api(environment(home=homes / "api", **shared)) as (process, doomed),
        ):
            case = doomed.post("/v1/cases", reference="A/2", authority="Warrant")["id"]
            clip = doomed.upload(f"/v1/cases/{case}/clips", faceless_video)["id"]
            assert doomed.result(f"/v1/clips/{clip}/faces")["items"] == []
            worker.kill()
            check_resumes_after_a_kill(process, doomed, client, faceless_video)
    assert len(list(runtime.store.keys())) == 2
    assert not [path for path in homes.rglob("*") if path.is_file()]

    refused = v2t("check", env=environment(home=homes, **shared | {"store_secret_key": "x"}), check=False)
    assert refused.returncode == 1
    assert refused.stderr == "v2t: The file store refused a request: SignatureDoesNotMatch.\n"
