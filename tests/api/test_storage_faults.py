"""Disks that are really full, and a store that is really out of reach."""

import hashlib
import random
import socket
from contextlib import ExitStack, contextmanager
from functools import partial
from zipfile import ZIP_STORED

import pytest
from sqlalchemy import func, select
from sqlalchemy.exc import OperationalError

from tests.support.databases import on_sqlite
from tests.support.disks import room_for, small_disk
from tests.support.problems import problem
from tests.support.s3 import on_s3
from tests.support.servers import eventually
from tests.support.tus import begin, offset_of, patch, uploaded, use
from tests.support.zips import zipped
from v2t.jobs.runner import run_jobs
from v2t.runtime import Runtime
from v2t.tables import metadata
from v2t_cli.processes import in_background
from v2t_worker.main import WORK_BY_KIND

pytestmark = on_sqlite

MIB = 2**20


@pytest.fixture
def settings(settings):
    """Files, local copies and records each have a small disk of their own."""
    with ExitStack() as mounts:
        for folder in map(settings.folder, ("files", "scratch", "records")):
            if not mounts.enter_context(small_disk(folder, "256m")):
                pytest.skip("Only root can mount a small disk")
        yield settings


@pytest.fixture
def full(runtime, stored_files):
    """Leaves a disk only so much room while a block runs, and checks that nothing came to be stored."""

    def contents():
        with runtime.transaction() as tx:
            tables = [each for each in metadata.tables.values() if not each.name.startswith("audit")]
            rows = {each.name: tx.scalar(select(func.count()).select_from(each)) for each in tables}
        return rows, stored_files()

    @contextmanager
    def filled(name, room_bytes=0):
        before = contents()
        with room_for(runtime.settings.folder(name), room_bytes):
            yield
        assert contents() == before

    return filled


@pytest.fixture
def case(client, subject):
    return client.get(subject)["case_id"]


@pytest.fixture
def video(faceless_video):
    return faceless_video.read_bytes() + random.Random(0).randbytes(4 * MIB)


@pytest.mark.parametrize(
    ("store_settings", "disk", "room_bytes"),
    [("folder", "files", MIB), ("s3", "scratch", MIB), ("folder", "records", 0), ("s3", "records", 0)],
    indirect=["store_settings"],
)
def test_an_upload_to_a_full_disk(runtime, client, case, video, full, disk, room_bytes):
    def upload():
        return client.http.post(
            f"/v1/cases/{case}/clips", files={"file": video}, headers={"Idempotency-Key": "k"}
        )

    with full(disk, room_bytes):
        problem(upload(), 507, "storage_full")
    assert list(runtime.store.keys()) == []
    assert upload().json()["sha256"] == hashlib.sha256(video).hexdigest()


@pytest.mark.parametrize("room_bytes", [MIB, 4 * MIB], ids=["while it arrives", "while it is added"])
def test_a_patch_to_a_full_disk(client, case, video, full, stored_files, room_bytes):
    upload = begin(client, case, len(video))
    patch(client, upload, 0, video[:MIB])
    with full("files", room_bytes):
        problem(patch(client, upload, MIB, video[MIB:]), 507, "storage_full")
    assert offset_of(client, upload) == stored_files()[0].stat().st_size == MIB
    patch(client, upload, MIB, video[MIB:])
    assert (
        use(client, f"/v1/cases/{case}/clips", upload).json()["sha256"] == hashlib.sha256(video).hexdigest()
    )


def test_bytes_that_a_full_database_could_not_count_are_not_in_the_file(client, case, video, full):
    upload, clips = begin(client, case, len(video)), f"/v1/cases/{case}/clips"
    patch(client, upload, 0, video[:MIB])
    with full("records"):
        problem(patch(client, upload, MIB, bytes(MIB)), 507, "storage_full")
    patch(client, upload, MIB, video[MIB:])
    with full("records"):
        problem(use(client, clips, upload), 507, "storage_full")
    assert use(client, clips, upload).json()["sha256"] == hashlib.sha256(video).hexdigest()


def test_a_zip_that_fills_the_disk_as_it_is_unpacked(client, subject, video, full):
    files = {"file": zipped({"a.mp4": video, "a.txt": "set", "b.mp4": video, "b.txt": "lay"}, ZIP_STORED)}
    with full("files", 14 * MIB):
        problem(client.http.post(f"{subject}/enrolments/zip", files=files), 507, "storage_full")
    assert len(client.http.post(f"{subject}/enrolments/zip", files=files).json()["items"]) == 2


def test_a_jobs_result_on_a_full_disk(client, trained, drawn_corpus, work, full):
    clip = client.upload(f"/v1/cases/{trained.case_id}/clips", drawn_corpus.test[0].path)["id"]
    reading = {"clip_id": clip, "model_id": trained.model_id}
    client.get(f"/v1/clips/{clip}/faces")
    work()
    job = client.post("/v1/transcriptions", **reading)["id"]
    with full("files", 4096):
        work()
    assert client.get(f"/v1/transcriptions/{job}")["error"]["code"] == "storage_full"
    job = client.post("/v1/transcriptions", **reading)["id"]
    work()
    assert client.get(f"/v1/transcriptions/{job}")["outcome"] == "read"


def test_a_job_waits_for_a_full_database(client, case, faceless_video, work, full):
    survey = f"/v1/clips/{client.upload(f'/v1/cases/{case}/clips', faceless_video)['id']}/faces"
    client.get(survey)
    with full("records"), pytest.raises(OperationalError, match="disk is full"):
        work()
    work()
    assert client.result(survey)["attempts"] == 1


@on_s3
def test_requests_and_jobs_wait_for_a_store_that_is_out_of_reach(
    runtime, serving, client, case, faceless_video, work, caplog, monkeypatch
):
    monkeypatch.setattr("botocore.retries.standard.ExponentialBackoff.delay_amount", lambda *_: 0)
    clips = f"/v1/cases/{case}/clips"
    clip, upload = (
        client.upload(clips, faceless_video)["id"],
        uploaded(client, case, faceless_video.read_bytes()),
    )
    unsent = begin(client, case)
    client.get(f"/v1/clips/{clip}/faces")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        outage = {"store_endpoint": f"http://127.0.0.1:{closed.getsockname()[1]}", "sweep_seconds": 0.01}
        cut_off = Runtime(runtime.settings.model_copy(update=outage))
        with serving(cut_off) as client_for:
            caller = client_for()
            for response in (
                caller.http.post(clips, files={"file": faceless_video.read_bytes()}),
                caller.http.get(f"/v1/clips/{clip}/file"),
                patch(caller, unsent, 0, b"x"),
                use(caller, clips, upload),
            ):
                assert "store" in problem(response, 503, "unavailable")
                assert response.headers["Retry-After"]
        with in_background(partial(run_jobs, cut_off, WORK_BY_KIND)):
            attempts = runtime.settings.max_attempts
            eventually(lambda: caplog.text.count("waits for the file store") > attempts, seconds=60)
    assert (len(client.get(clips)["items"]), offset_of(client, unsent)) == (1, 0)
    work()
    assert client.result(f"/v1/clips/{clip}/faces")["attempts"] == 1
    assert use(client, clips, upload).status_code == 201
