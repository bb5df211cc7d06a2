"""The stores under real processes, which may be killed and need not share a home folder."""

import hashlib
from contextlib import ExitStack

import pytest

from tests.support.deployment import Deployment, environment, v2t
from tests.support.s3 import on_s3
from tests.support.servers import eventually, redis_server
from tests.support.sockets import begun_request
from tests.support.tus import PATCH, begin, offset_of, patch, use
from v2t_api.tus.body import PIECE_BYTES


def with_api(stack, **settings) -> Deployment:
    service = Deployment(environment(**settings), stack)
    service.connect(service.start("api", "--port", str(service.port)))
    return service


def resumed_after_a_kill(first, start_second, faceless_video):
    """Kill an API during two uploads, and finish the resumable one at another."""
    video = faceless_video.read_bytes() + bytes(PIECE_BYTES + 2**22)
    case = first.client.post("/v1/cases", reference="A/1", authority="Warrant")["id"]
    clips, upload = f"/v1/cases/{case}/clips", begin(first.client, case, len(video))
    length = {"Content-Length": len(video)}
    form = length | {"Content-Type": "multipart/form-data; boundary=b"}
    part = b'--b\r\nContent-Disposition: form-data; name="file"\r\n\r\n' + video[: 2**20]
    with (
        begun_request(first.client, f"POST {clips}", form, part),
        begun_request(
            first.client, f"PATCH /v1/uploads/{upload}", PATCH | length | {"Upload-Offset": 0}, video[:-1]
        ),
    ):
        eventually(lambda: offset_of(first.client, upload))
        first.processes["api"].kill()
        first.processes["api"].wait()
    client = start_second().client
    offset = offset_of(client, upload)
    assert 0 < offset < len(video)
    patch(client, upload, offset, video[offset:])
    clip = use(client, clips, upload).json()
    assert clip["sha256"] == hashlib.sha256(video).hexdigest()
    assert client.get(clips)["items"] == [clip]
    return client, clip


@pytest.mark.parametrize("database_url", [None])
def test_uploads_to_a_folder_when_the_api_is_killed(runtime, faceless_video):
    home = runtime.settings.home
    with ExitStack() as stack:
        resumed_after_a_kill(with_api(stack, home=home), lambda: with_api(stack, home=home), faceless_video)
    runtime.store.delete_drafts(idle_seconds=0)
    assert len([path for path in (home / "files").rglob("*") if path.is_file()]) == 1


@on_s3
@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
def test_apis_and_a_worker_that_share_no_disk(
    runtime, database_url, store_settings, tmp_path, faceless_video
):
    homes = tmp_path / "machines"
    with redis_server() as redis, ExitStack() as stack:
        shared = {"database_url": database_url, "broker_url": redis.url, **store_settings}
        worker = Deployment(environment(home=homes / "worker", **shared), stack)
        worker.start("worker")
        first = with_api(stack, home=homes / "first", **shared)
        client, clip = resumed_after_a_kill(
            first, lambda: with_api(stack, home=homes / "second", **shared), faceless_video
        )
        assert client.result(f"/v1/clips/{clip['id']}/faces")["items"] == []
        worker.processes["worker"].kill()
        refused = v2t("check", env=worker.env | {"V2T_STORE_SECRET_KEY": "wrong"}, check=False)
    assert (refused.returncode, refused.stderr) == (
        1,
        "v2t: The file store refused a request: SignatureDoesNotMatch.\n",
    )
    assert len(list(runtime.store.keys())) == 1
    assert not [path for path in homes.rglob("*") if path.is_file()]
