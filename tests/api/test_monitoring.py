import shutil
from datetime import timedelta
from uuid import UUID, uuid4

import pytest
from prometheus_client.parser import text_string_to_metric_families
from sqlalchemy import text

from tests.support.databases import on_sqlite
from tests.support.problems import problem
from v2t.database import now
from v2t.jobs.tables import Job
from v2t.users.roles import Role
from v2t_migrations.schema import head

TOKEN = "a token of at least 32 characters".replace(" ", "-")
SCRAPER = {"Authorization": f"Bearer {TOKEN}"}


@pytest.fixture
def configured():
    return {"metrics_token": TOKEN}


def scrape(client):
    families = text_string_to_metric_families(client.http.get("/metrics", headers=SCRAPER).text)
    return {(each.name, *each.labels.values()): each.value for family in families for each in family.samples}


def test_the_metrics_give_planted_figures_and_name_no_record(runtime, client, subject, faceless_video):
    record = client.get(subject)
    client.upload(f"/v1/cases/{record['case_id']}/clips", faceless_video)
    client.http.request("SECRET", "/v1/secret")
    owner = {"case_id": UUID(record["case_id"]), "created_by": UUID(record["created_by"]), "kind": "search"}
    moment, day = now(), timedelta(days=1)
    with runtime.transaction() as tx:
        add = Job.__table__.insert().values(owner)
        tx.execute(add.values(created_at=moment - day))
        tx.execute(add.values(status="succeeded", started_at=moment - 2 * day, finished_at=moment - day))
        for seconds in (0.5, 2, 30):
            started = moment - timedelta(seconds=seconds)
            tx.execute(add.values(status="succeeded", started_at=started, finished_at=moment))
    found = scrape(client)
    assert found["v2t_http_requests_total", "GET", "/v1/subjects/{subject_id}", "200"] == 1
    assert found["v2t_http_requests_total", "OTHER", "unmatched", "404"] == 1
    assert found["v2t_http_request_duration_seconds_count", "POST", "/v1/cases"] == 1
    assert [found["v2t_jobs", "search", each] for each in ("queued", "running", "succeeded")] == [1, 0, 4]
    assert [found["v2t_job_duration_seconds", "search", each] for each in ("0.5", "1.0")] == [2, 30]
    assert found["v2t_oldest_queued_job_seconds",] // day.total_seconds() == 1
    assert found["v2t_stored_bytes",] == faceless_video.stat().st_size
    assert 0 < found["v2t_disk_free_bytes",] <= shutil.disk_usage(runtime.settings.home).total
    assert found["v2t_database_up",] == 1
    assert record["id"] not in str(found)


@on_sqlite
def test_the_metrics_are_for_the_scraper_and_admins_and_the_token_opens_nothing_else(client, client_for):
    problem(client.http.get("/metrics"), 403, "admin_only")
    problem(client.http.get("/metrics", headers={"Authorization": b"Bearer \xf6"}), 401, "bad_key")
    problem(client.http.get("/v1/cases", headers=SCRAPER), 401, "bad_key")
    assert "v2t_jobs" in client_for("chief", Role.ADMIN).http.get("/metrics").text


@on_sqlite
def test_the_requests_are_still_counted_without_the_database(runtime, client):
    with runtime.transaction() as tx:
        tx.execute(text("DROP TABLE jobs"))
    scrape(client)
    found = scrape(client)
    assert (found["v2t_database_up",], found["v2t_http_requests_total", "GET", "/metrics", "200"]) == (0, 1)


@on_sqlite
def test_readiness_says_what_failed(runtime, client, stored_files):
    runtime.revision = head()
    assert (client.get("/health/ready"), stored_files()) == ({"status": "ready"}, [])
    with runtime.transaction() as tx:
        tx.execute(text("UPDATE alembic_version SET version_num = 'later'"))
    assert "store" not in problem(client.http.get("/health/ready"), 503, "unavailable")
    shutil.rmtree(runtime.settings.folder("files"))
    detail = problem(client.http.get("/health/ready"), 503, "unavailable")
    assert detail == "The database's schema is no longer this release's. The file store is not available."


@on_sqlite
def test_every_reply_has_an_id_and_headers_for_browsers(client, monkeypatch):
    monkeypatch.setattr("v2t.cases.service.list_cases", None)
    responses = [client.http.get(path) for path in ("/v1/me", "/v1/nothing", "/v1/cases", "/docs")]
    assert [each.status_code for each in responses] == [200, 404, 500, 200]
    assert len({UUID(each.headers["X-Request-ID"]) for each in responses}) == 4
    for response in responses:
        assert response.headers["X-Content-Type-Options"] == "nosniff"
        assert response.headers["Cross-Origin-Resource-Policy"] == "same-origin"
    for response in responses[:3]:
        assert response.headers["Cache-Control"] == "no-store"
        assert "script-src 'none'" in response.headers["Content-Security-Policy"]
    for given, is_kept in ((str(uuid4()), True), ("some words", False)):
        echoed = client.http.get("/v1/me", headers={"X-Request-ID": given}).headers["X-Request-ID"]
        assert (echoed == given) == is_kept
