from datetime import timedelta

import httpx
import pytest
from sqlalchemy import select, update

from tests.support.databases import on_sqlite
from tests.support.operations import calls, send
from tests.support.problems import problem
from v2t.audit.tables import Entry
from v2t.database import now
from v2t.replies.tables import Reply
from v2t.users.roles import Role
from v2t.users.tables import ApiKey, BrowserSession

OWN_PAGE = {"X-Requested-With": "v2t", "Sec-Fetch-Site": "same-origin"}


def log_in(client, **headers):
    """From here on the client has the cookie and no key."""
    response = client.http.post("/v1/session", headers=headers)
    assert response.json() == client.get("/v1/me")
    del client.http.headers["Authorization"]
    return response


def test_a_session_lasts_from_log_in_to_log_out_and_its_secret_is_kept_nowhere(runtime, client_for):
    viewer = client_for("reader", Role.VIEWER)
    response = log_in(viewer, **{"Idempotency-Key": "once"})
    secret = response.cookies["v2t_session"]
    assert response.headers["Set-Cookie"] == f"v2t_session={secret}; HttpOnly; Path=/; SameSite=strict"
    assert viewer.get("/v1/me")["role"] == "viewer"
    with runtime.transaction() as tx:
        kept = [tx.execute(select(table.__table__)).all() for table in (BrowserSession, Reply, Entry)]
    assert secret not in repr(kept)

    assert viewer.http.delete("/v1/session", headers=OWN_PAGE).status_code == 204
    problem(viewer.http.get("/v1/me"), 401, "no_key")
    problem(viewer.http.get("/v1/me", headers={"Cookie": f"v2t_session={secret}"}), 401, "session_ended")
    with runtime.transaction() as tx:
        logged = tx.execute(select(Entry.action, Entry.record_id).filter_by(actor="reader")).all()
    assert sorted(logged) == [("log_in", kept[0][0].id), ("log_out", kept[0][0].id)]


@on_sqlite
def test_every_route_takes_the_cookie_but_only_from_the_services_own_pages(client, ids):
    log_in(client)
    for name, call in calls(client, ids).items():
        for site in ("same-site", "cross-site"):
            problem(send(client, call, headers=OWN_PAGE | {"Sec-Fetch-Site": site}), 403, "cross_origin")
        if not (is_safe := call.method in ("get", "head")):
            problem(send(client, call), 403, "header_missing")
        response = send(client, call, headers={} if is_safe else OWN_PAGE)
        assert response.status_code != 401, name
        assert response.status_code != 403 or response.json()["code"] == "admin_only", name


@on_sqlite
def test_a_session_cannot_renew_itself(client):
    log_in(client)
    problem(client.http.post("/v1/session", headers=OWN_PAGE), 401, "no_key")
    problem(httpx.delete(client.http.base_url.join("/v1/session")), 401, "no_key")


@on_sqlite
def test_the_cookie_is_secure_behind_https(client):
    for sign in ({"X-Forwarded-Proto": "https"}, {"Origin": "https://v2t.example"}):
        assert client.http.post("/v1/session", headers=sign).headers["Set-Cookie"].endswith("; Secure")


@on_sqlite
@pytest.mark.parametrize(
    ("table", "column", "code"),
    [
        (BrowserSession, "expires_at", "session_ended"),
        (ApiKey, "expires_at", "key_expired"),
        (ApiKey, "revoked_at", "bad_key"),
    ],
)
def test_a_session_ends_with_its_hours_or_its_key(runtime, client, table, column, code):
    log_in(client)
    with runtime.transaction() as tx:
        session = tx.scalars(select(BrowserSession)).one()
        assert round((session.expires_at - session.created_at) / timedelta(hours=1)) == 8
        tx.execute(update(table).values({column: now()}))
    problem(client.http.get("/v1/me"), 401, code)
