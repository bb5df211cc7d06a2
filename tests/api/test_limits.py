from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from uuid import UUID

import pytest
from sqlalchemy import select

from tests.support.databases import on_sqlite
from tests.support.problems import problem
from v2t.audit.tables import Entry
from v2t.jobs.tables import Job
from v2t.users.roles import Role
from v2t.users.service import create_key, list_keys
from v2t_cli.processes import free_port


def with_settings(**settings):
    return pytest.mark.parametrize("configured", [settings], ids=[""])


def refusals(runtime):
    with runtime.transaction() as tx:
        return tx.scalars(select(Entry).filter_by(outcome="refused").order_by(Entry.sequence)).all()


def knock(client, key="v2t_wrong", address="192.0.2.1"):
    return client.http.get("/v1/me", headers={"Authorization": f"Bearer {key}", "X-Forwarded-For": address})


@on_sqlite
@with_settings(requests_per_minute=3, broker_url=f"redis://127.0.0.1:{free_port()}")
def test_each_caller_has_a_limit_of_their_own_which_needs_no_broker(client_for):
    busy, twin = client_for("busy"), client_for("busy")
    assert [busy.http.get("/v1/me").status_code for _ in range(3)] == [200] * 3
    response = twin.http.get("/v1/me")
    problem(response, 429, "rate_limited")
    assert 1 <= int(response.headers["Retry-After"]) <= 60
    assert client_for("calm").get("/v1/me")["name"] == "calm"
    assert busy.get("/health/ready")


@with_settings(failures_per_hour=2)
def test_strangers_neither_flood_the_log_nor_hide_or_shut_out_a_key(runtime, client):
    responses = [knock(client, address=f"192.0.2.{number}") for number in range(10)]
    assert [each.status_code for each in responses] == [401] * 2 + [429] * 8
    assert "not known" in problem(responses[-1], 429, "too_many_failures")
    assert 1 <= int(responses[-1].headers["Retry-After"]) <= 3600
    assert client.get("/v1/me")["name"] == "owner"

    with runtime.transaction() as tx:
        key = create_key(tx, "leaver", Role.ADMIN, timedelta(0))
        row = list_keys(tx)[-1]
    assert f"expired on {row.expires_at:%Y-%m-%d}" in problem(knock(client, key), 401, "key_expired")
    entries = refusals(runtime)
    assert [each.details["code"] for each in entries] == [
        "bad_key",
        "bad_key",
        "too_many_failures",
        "key_expired",
    ]
    assert {each.details["address"] for each in entries} == {"127.0.0.1"}
    assert (entries[-1].actor, entries[-1].actor_id, entries[-1].record_id) == ("leaver", row.user_id, row.id)


@on_sqlite
@with_settings(failures_per_hour=1, trusted_proxies="127.0.0.1, 10.0.0.0/8")
def test_a_trusted_proxy_says_where_a_request_is_from(runtime, client):
    sent = ["192.0.2.1", "192.0.2.1, 192.0.2.2, 10.1.1.1", "2001:db8::1", "some words", "2001:db8::2"]
    assert [knock(client, address=each).status_code for each in sent] == [401] * 4 + [429]
    logged = [each.details["address"] for each in refusals(runtime)]
    assert logged == ["192.0.2.1", "192.0.2.2", "2001:db8::1", "", "2001:db8::2"]


@with_settings(max_unfinished_jobs=3)
def test_a_user_has_only_so_many_unfinished_jobs(runtime, client, client_for, subject, faceless_video):
    case = client.get(subject)
    with runtime.transaction() as tx:
        owner = {"case_id": UUID(case["case_id"]), "created_by": UUID(case["created_by"])}
        tx.execute(Job.__table__.insert().values(kind="scoring", **owner))
    clip = client.upload(f"/v1/cases/{case['case_id']}/clips", faceless_video)["id"]

    def submit(key, caller=client):
        body, headers = {"box": [0, 0, 9, 9]}, {"Idempotency-Key": str(key)}
        return caller.http.post(f"/v1/clips/{clip}/surveys", json=body, headers=headers)

    with ThreadPoolExecutor(8) as pool:
        responses = list(pool.map(submit, range(8)))
    accepted = [key for key, each in enumerate(responses) if each.is_success]
    assert len(accepted) == len(client.get(f"/v1/clips/{clip}/surveys")["items"]) == 3
    refused = submit("later")
    problem(refused, 429, "too_many_jobs")
    assert refused.headers["Retry-After"] == "30"
    assert submit(accepted[0]).status_code == submit(0, client_for("chief", Role.ADMIN)).status_code == 202
    # A body that is not a form would give 422 if it were read.
    problem(client.http.post(f"{subject}/enrolments", content=b"unread"), 429, "too_many_jobs")

    client.post(f"/v1/surveys/{responses[accepted[0]].json()['id']}/cancel")
    assert submit("later").status_code == 202
