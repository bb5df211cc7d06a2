"""These walk the OpenAPI document, so a new route is tested as soon as it exists."""

from types import SimpleNamespace
from uuid import uuid4

import pytest
from sqlalchemy import select

from tests.support.databases import on_sqlite
from tests.support.operations import ADMIN_ONLY, OUTSIDE_CASES, calls, send
from tests.support.problems import problem
from tests.support.tus import begin
from v2t.users.roles import Role
from v2t.users.service import list_keys, revoke_key
from v2t.users.tables import ApiKey


@on_sqlite
def test_every_route_needs_a_valid_key(client, ids):
    every_call = calls(client, ids).values()
    del client.http.headers["Authorization"]
    for call in every_call:
        response = send(client, call)
        problem(response, 401, "no_key")
        assert response.headers["WWW-Authenticate"] == "Bearer"
        problem(send(client, call, headers={"Authorization": b"Bearer v2t_wr\xf6ng"}), 401, "bad_key")
    assert client.get("/health/ready") == {"status": "ready"}


def test_another_users_case_looks_like_no_case(client_for, ids):
    stranger = client_for("stranger")
    unknown = {name: str(uuid4()) for name in vars(ids) if name.endswith("_id")}
    missing = calls(stranger, SimpleNamespace(**vars(ids) | unknown))
    for name, call in calls(stranger, ids).items():
        if name in ADMIN_ONLY:
            problem(send(stranger, call), 403, "admin_only")
        elif name not in OUTSIDE_CASES:
            response = send(stranger, call)
            problem(response, 404, "not_found")
            assert response.content == send(stranger, missing[name]).content
    assert stranger.get("/v1/cases") == {"items": [], "next": None}


@on_sqlite
def test_a_viewer_reads_everything_and_changes_nothing(client, client_for, ids):
    viewer = client_for("reader", Role.VIEWER)
    client.post(f"/v1/cases/{ids.case_id}/members", name="reader")
    for name, call in calls(viewer, ids).items():
        response = send(viewer, call)
        if name in ADMIN_ONLY:
            problem(response, 403, "admin_only")
        elif name in {"check_keywords", "get_validation_sheet"}:
            problem(response, 409, "model_not_trained")
        elif call.method != "get":
            problem(response, 403, "read_only")
        elif name in {"get_lattice", "watch_clip"} or name.startswith("export_"):
            problem(response, 409, "no_result")
        elif name == "get_draft":
            problem(response, 409, "no_draft")
        else:
            assert response.status_code == 200, name


def test_an_admin_works_in_every_case(client_for, ids):
    admin = client_for("chief", Role.ADMIN)
    assert [case["id"] for case in admin.get("/v1/cases")["items"]] == [ids.case_id]
    ids.upload_id = begin(admin, ids.case_id)
    for name, call in calls(admin, ids).items():
        assert send(admin, call).status_code in {200, 201, 202, 204, 409, 422}, name


def test_membership_opens_and_closes_a_case(client, client_for, ids):
    colleague, members = client_for("colleague"), f"/v1/cases/{ids.case_id}/members"
    member = client.post(members, name="colleague")
    assert client.post(members, name="colleague") == member
    assert [each["name"] for each in colleague.get(members)["items"]] == ["owner", "colleague"]
    assert colleague.post(f"/v1/cases/{ids.case_id}/subjects", label="B")["created_by"] == member["user_id"]

    assert client.http.delete(f"{members}/{member['id']}").status_code == 204
    problem(colleague.http.get(f"/v1/clips/{ids.clip_id}"), 404, "not_found")
    problem(client.http.post(members, json={"name": "nobody"}), 422, "unknown_user")


@on_sqlite
def test_a_member_is_removed_only_through_their_own_case(client_for, ids):
    stranger = client_for("stranger")
    own = stranger.post("/v1/cases", reference="B/1", authority="Warrant")["id"]
    problem(stranger.http.delete(f"/v1/cases/{own}/members/{ids.member_id}"), 404, "not_found")


@on_sqlite
@pytest.mark.parametrize(
    ("name", "status", "code"), [("owner", 422, "different_cases"), ("stranger", 404, "not_found")]
)
def test_a_model_reads_only_its_own_case(client_for, ids, faceless_video, name, status, code):
    caller = client_for(name)
    case = caller.post("/v1/cases", reference="B/1", authority="Warrant")
    clip = caller.upload(f"/v1/cases/{case['id']}/clips", faceless_video)
    mixed = calls(caller, SimpleNamespace(**vars(ids) | {"clip_id": clip["id"], "known_clip_id": clip["id"]}))
    for operation in ("transcribe", "search", "compare", "validate_camera"):
        problem(send(caller, mixed[operation]), status, code)


@on_sqlite
def test_a_strangers_own_model_reaches_nothing_in_another_case(client_for, ids, faceless_video):
    stranger = client_for("stranger")
    case = stranger.post("/v1/cases", reference="B/1", authority="Warrant")["id"]
    subject = stranger.post(f"/v1/cases/{case}/subjects", label="B")["id"]
    stranger.upload(f"/v1/subjects/{subject}/enrolments", faceless_video, text="set")
    own_model = {"model_id": stranger.post(f"/v1/subjects/{subject}/models")["id"]}
    own_clip = {"clip_id": stranger.upload(f"/v1/cases/{case}/clips", faceless_video)["id"]}
    with_their_clips = calls(stranger, SimpleNamespace(**vars(ids) | own_model))
    for operation in ("transcribe", "search", "compare", "validate_camera"):
        problem(send(stranger, with_their_clips[operation]), 404, "not_found")
    their_validation = own_model | own_clip | {"validation_id": ids.validation_id}
    problem(stranger.http.post("/v1/transcriptions", json=their_validation), 404, "not_found")


@on_sqlite
def test_a_replaced_key_keeps_its_cases_and_the_old_one_stops(runtime, client, client_for, ids):
    replacement = client_for("owner")
    with runtime.transaction() as tx:
        revoke_key(tx, list_keys(tx)[0].id)
    problem(client.http.get("/v1/me"), 401, "bad_key")
    assert replacement.get(f"/v1/cases/{ids.case_id}")["reference"] == "A/1"


def test_keys_are_not_stored(runtime, client):
    key = client.http.headers["Authorization"].removeprefix("Bearer v2t_")
    with runtime.transaction() as tx:
        assert key not in repr(tx.execute(select(ApiKey.__table__)).one())
