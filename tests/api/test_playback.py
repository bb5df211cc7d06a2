from uuid import UUID

import pytest
from sqlalchemy import select, update

from tests.support.databases import on_sqlite
from tests.support.footage import faceless
from tests.support.problems import problem
from v2t.audit.tables import Entry
from v2t.database import now
from v2t.jobs import leases
from v2t.jobs.tables import Job
from v2t.playback.service import RETRY_AFTER
from v2t.users.roles import Role


@pytest.fixture
def clip(client, tmp_path):
    case = client.post("/v1/cases", reference="P/1", authority="Warrant")["id"]
    return client.upload(f"/v1/cases/{case}/clips", faceless(tmp_path / "v.mp4", frames=125, rate=5))


def test_a_viewer_has_any_part_made_and_watching_it_is_logged_once(runtime, client, client_for, clip, work):
    viewer, part = client_for("reader", Role.VIEWER), f"/v1/clips/{clip['id']}/playback/2"
    client.post(f"/v1/cases/{clip['case_id']}/members", name="reader")
    assert viewer.get(part)["id"] == client.get(part)["id"]
    assert viewer.get(f"{part}/mouth")["id"] == client.get(f"{part}/mouth")["id"]
    problem(viewer.http.get(f"{part}/video"), 409, "no_result")
    work()
    frames = viewer.get(part)["frames"]
    assert (frames["start"], frames["end"], frames["first_frame"], len(frames["times"])) == (20, 25, 100, 25)
    assert (viewer.get(f"{part}/mouth")["status"], viewer.get(f"{part}/mouth")["mouths"]) == ("succeeded", [])

    whole = viewer.http.get(f"{part}/video")
    assert whole.headers["Content-Type"] == "video/mp4"
    for who in (viewer, viewer, client):
        some = who.http.get(f"{part}/video", headers={"Range": "bytes=4-99"})
        assert (some.status_code, some.content) == (206, whole.content[4:100])
    with runtime.transaction() as tx:
        watched = tx.execute(select(Entry.actor, Entry.record_id).filter_by(action="watch_clip")).all()
    assert sorted(watched) == [("owner", UUID(clip["id"])), ("reader", UUID(clip["id"]))]


@on_sqlite
def test_a_part_goes_before_a_backlog(runtime, client, clip):
    client.get(f"/v1/clips/{clip['id']}/faces")
    part = client.get(f"/v1/clips/{clip['id']}/playback/0")
    with runtime.transaction() as tx:
        assert leases.claim(tx, 60).job_id == UUID(part["id"])


@on_sqlite
def test_a_part_that_failed_says_why_and_is_tried_again_later(runtime, client, clip, work):
    part = f"/v1/clips/{clip['id']}/playback/3"
    client.get(part)
    work()
    assert client.get(part)["error"]["code"] == "bad_range"
    with runtime.transaction() as tx:
        tx.execute(update(Job).values(finished_at=now() - RETRY_AFTER))
    assert client.get(part)["status"] == "queued"
    problem(client.http.get(f"{part}/mouth", params={"face_id": clip["id"]}), 422, "unknown_face")
    problem(client.http.get(f"{part}0000"), 404, "not_found")
