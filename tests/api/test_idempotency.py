from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from sqlalchemy import update

from tests.support.databases import on_sqlite
from tests.support.operations import ADMIN_ONLY, calls, send
from tests.support.problems import problem
from v2t.database import now
from v2t.housekeeping import tidy
from v2t.replies.service import KEPT_FOR
from v2t.replies.tables import Reply
from v2t.users.roles import Role

KEY = {"Idempotency-Key": "order 17"}
CASE = {"reference": "A/1", "authority": "Warrant"}


def test_a_repeat_gets_the_first_reply(client):
    first = client.http.post("/v1/cases", json=CASE, headers=KEY)
    second = client.http.post("/v1/cases", json=dict(reversed(CASE.items())), headers=KEY)
    assert (second.status_code, second.json()) == (201, first.json())
    assert second.headers["Idempotent-Replayed"] == "true"
    assert len(client.get("/v1/cases")["items"]) == 1


@on_sqlite
def test_a_key_serves_one_request_of_one_user(client, client_for):
    first = client.http.post("/v1/cases", json=CASE, headers=KEY).json()
    other = client.http.post("/v1/cases", json=CASE | {"reference": "B"}, headers=KEY)
    problem(other, 422, "idempotency_key_reused")
    assert client_for("stranger").http.post("/v1/cases", json=CASE, headers=KEY).json()["id"] != first["id"]


def test_twin_uploads_store_one_file(client, subject, faceless_video, other_video, stored_files):
    clips = f"/v1/cases/{client.get(subject)['case_id']}/clips"

    def upload(video):
        return client.http.post(clips, files={"file": ("a.mp4", video.read_bytes())}, headers=KEY)

    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(upload, [faceless_video] * 6))
    assert {(each.status_code, each.json()["id"]) for each in replies} == {(201, replies[0].json()["id"])}
    problem(upload(other_video), 422, "idempotency_key_reused")
    assert len(stored_files()) == 1


@on_sqlite
def test_a_refusal_does_not_use_up_the_key(client, subject, faceless_video):
    problem(client.http.post(f"{subject}/models", headers=KEY), 422, "no_enrolments")
    client.upload(f"{subject}/enrolments", faceless_video, text="set")
    first, second = (client.http.post(f"{subject}/models", headers=KEY) for _ in "ab")
    assert (second.status_code, second.json()) == (202, first.json())


@on_sqlite
def test_a_reply_is_not_repeated_to_a_former_member(client):
    case = client.http.post("/v1/cases", json=CASE, headers=KEY).json()["id"]
    members = f"/v1/cases/{case}/members"
    client.http.delete(f"{members}/{client.get(members)['items'][0]['id']}")
    problem(client.http.post("/v1/cases", json=CASE, headers=KEY), 404, "not_found")


def test_old_replies_are_forgotten(runtime, client):
    first = client.http.post("/v1/cases", json=CASE, headers=KEY).json()
    with runtime.transaction() as tx:
        tx.execute(update(Reply).values(created_at=now() - KEPT_FOR - timedelta(seconds=1)))
    tidy(runtime)
    assert client.http.post("/v1/cases", json=CASE, headers=KEY).json()["id"] != first["id"]


@on_sqlite
def test_a_reply_is_not_repeated_to_a_former_admin(client, client_for, ids):
    admin, every_call = client_for("owner", Role.ADMIN), calls(client, ids)
    posts = [every_call[name] for name in ADMIN_ONLY if every_call[name].method == "post"]
    assert posts
    for call in posts:
        send(admin, call, headers={"Idempotency-Key": call.url}).raise_for_status()
        problem(send(client, call, headers={"Idempotency-Key": call.url}), 403, "admin_only")
