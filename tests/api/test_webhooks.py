import json
import logging
import ssl
import time
from datetime import datetime, timedelta
from itertools import pairwise
from threading import Event
from uuid import UUID

import pytest
import trustme
from sqlalchemy import select, update
from standardwebhooks import Webhook, WebhookVerificationError

from tests.support.databases import on_sqlite
from tests.support.problems import problem
from tests.support.receivers import answer, receiver
from tests.support.servers import eventually
from v2t.audit.tables import Entry
from v2t.database import now
from v2t.housekeeping import tidy
from v2t.jobs import leases
from v2t.replies.tables import Reply
from v2t.runtime import Runtime
from v2t.users.roles import Role
from v2t.webhooks import outbox, tables
from v2t.webhooks.courier import Courier
from v2t.webhooks.service import new_secret
from v2t.webhooks.tables import Delivery
from v2t_cli.processes import in_background
from v2t_models.errors import InputError


class Desk:
    """An admin with a case whose jobs can be ended at will."""

    def __init__(self, runtime, admin, video):
        self.runtime, self.admin = runtime, admin
        self.case_id = admin.post("/v1/cases", reference="A/1", authority="Warrant")["id"]
        self.clip_id = admin.upload(f"/v1/cases/{self.case_id}/clips", video)["id"]

    def register(self, url, **fields):
        self.hook = self.admin.post("/v1/webhooks", url=url, **fields)
        return self.hook

    def start_job(self):
        path = f"/v1/clips/{self.clip_id}/surveys"
        return self.admin.post(path, box=[0, 0, 9, 9], metadata={"suspect": "Al"})["id"]

    def end_job(self):
        return self.admin.post(f"/v1/surveys/{self.start_job()}/cancel")["id"]

    def deliveries(self, hook=None, **query):
        return self.admin.get(f"/v1/webhooks/{(hook or self.hook)['id']}/deliveries", **query)["items"]

    def deliver(self, **settings):
        """Make one round of what is due, and give the first delivery."""
        runtime = Runtime(self.runtime.settings.model_copy(update=settings)) if settings else self.runtime
        Courier(runtime).deliver(UUID(self.hook["id"]), Event())
        return self.deliveries()[0]

    def change_deliveries(self, *conditions, **values):
        with self.runtime.transaction() as tx:
            tx.execute(update(Delivery).where(*conditions).values(values))

    def skip_the_wait(self):
        self.change_deliveries(Delivery.status == "pending", next_attempt_at=now())


@pytest.fixture
def desk(runtime, client_for, faceless_video):
    return Desk(runtime, client_for("chief", Role.ADMIN), faceless_video)


def seconds_to_next(delivery):
    last, following = (datetime.fromisoformat(delivery[f"{each}_attempt_at"]) for each in ("last", "next"))
    return (following - last).total_seconds()


def test_every_ending_is_sent_signed_with_ids_alone(desk, work):
    with receiver() as site:
        desk.end_job()  # Before there is a destination.
        secret = desk.register(f"{site.url}/hook?a=1")["secret"]
        succeeding = desk.admin.get(f"/v1/clips/{desk.clip_id}/faces")["id"]
        failing, cancelled = desk.start_job(), desk.end_job()
        work()
        desk.deliver()
    events = [Webhook(secret).verify(each.body, dict(each.headers)) for each in site.requests]
    ids = {"kind": "survey", "case_id": desk.case_id, "clip_id": desk.clip_id}
    assert [(each["type"], each["data"]) for each in events] == [
        (f"survey.{status}", ids | {"id": job, "status": status})
        for job, status in [(cancelled, "cancelled"), (succeeding, "succeeded"), (failing, "failed")]
    ]
    assert {(*each,) for each in events} == {("type", "timestamp", "data")}
    assert {each.path for each in site.requests} == {"/hook?a=1"}
    sent = [each["id"] for each in desk.deliveries(status="delivered")]
    assert sent == [each.headers["webhook-id"] for each in site.requests]
    with pytest.raises(WebhookVerificationError):
        Webhook(new_secret()).verify(site.requests[0].body, dict(site.requests[0].headers))


@on_sqlite
def test_every_kind_of_job_names_what_it_is_about(desk, ids):
    with receiver() as site:
        desk.register(site.url)
        desk.admin.post(f"/v1/transcriptions/{ids.transcription_id}/cancel")
        desk.admin.post(f"/v1/models/{ids.model_id}/cancel")
        desk.deliver()
    transcription, model = (json.loads(each.body)["data"] for each in site.requests)
    assert (transcription["clip_id"], transcription["model_id"]) == (ids.clip_id, ids.model_id)
    assert (model["id"], model["subject_id"]) == (ids.model_id, ids.subject_id)


@on_sqlite
def test_a_destination_hears_only_of_its_case(desk):
    other = desk.admin.post("/v1/cases", reference="B/1", authority="Warrant")["id"]
    hooks = [desk.register("http://127.0.0.1/hook", case_id=each) for each in (desk.case_id, other, None)]
    desk.end_job()
    assert [len(desk.deliveries(hook)) for hook in hooks] == [1, 0, 1]
    assert [each["id"] for each in desk.admin.get("/v1/webhooks", case_id=other)["items"]] == [hooks[1]["id"]]


@on_sqlite
def test_an_ending_that_is_rolled_back_has_no_event(desk, runtime):
    desk.register("http://127.0.0.1/hook")
    desk.start_job()

    def die_before_the_commit():
        with runtime.transaction() as tx:
            leases.fail(tx, leases.claim(tx, 60), "no_face", "")
            assert tx.scalar(select(Delivery.type)) == "survey.failed"
            raise SystemExit

    with pytest.raises(SystemExit):
        die_before_the_commit()
    assert desk.deliveries() == []


@on_sqlite
def test_the_secret_is_shown_once_and_kept_out_of_records_and_logs(desk, runtime, caplog):
    caplog.set_level(logging.INFO, "v2t")
    with receiver(answer(500)) as site:
        request = {"json": {"url": f"{site.url}/t0ken"}, "headers": {"Idempotency-Key": "a"}}
        desk.hook, again = (desk.admin.http.post("/v1/webhooks", **request).json() for _ in "ab")
        desk.end_job()
        desk.deliver()
    assert again == desk.hook | {"secret": None}
    with runtime.transaction() as tx:
        entries, replies = (repr(tx.execute(select(each.__table__)).all()) for each in (Entry, Reply))
    shown = str([desk.admin.get("/v1/webhooks"), desk.admin.get(f"/v1/webhooks/{again['id']}")])
    assert desk.hook["secret"].removeprefix("whsec_") not in entries + replies + shown + caplog.text
    assert "attempt 1: 500" in caplog.text
    assert "t0ken" not in entries + caplog.text


@on_sqlite
def test_a_failure_is_retried_for_days_with_the_same_id_and_then_given_up(desk):
    waits = []
    with receiver(answer(500)) as site:
        desk.register(site.url)
        desk.end_job()
        while (delivery := desk.deliver())["status"] == "pending":
            assert desk.deliver()["attempts"] == delivery["attempts"]
            waits.append(seconds_to_next(delivery))
            desk.skip_the_wait()
    assert (delivery["status"], delivery["last_http_status"]) == ("failed", 500)
    assert delivery["attempts"] == len(site.requests) == len(outbox.RETRY_SECONDS) + 1
    assert all(a < b for a, b in pairwise(waits))
    assert sum(waits) > timedelta(days=3).total_seconds()
    assert len({(each.headers["webhook-id"], each.body) for each in site.requests}) == 1


@on_sqlite
def test_retry_after_is_honoured(desk):
    with receiver(answer(429, retry_after=900), answer(200)) as site:
        desk.register(site.url)
        desk.end_job()
        assert seconds_to_next(desk.deliver()) >= 900
        desk.skip_the_wait()
        assert desk.deliver()["status"] == "delivered"


@on_sqlite
def test_the_attempt_of_a_killed_courier_is_made_again(desk, runtime):
    with receiver() as site:
        hook_id = UUID(desk.register(site.url)["id"])
        desk.end_job()
        with runtime.transaction() as tx:
            lost = outbox.claim(tx, hook_id, 60)
        assert (desk.deliver()["status"], site.requests) == ("pending", [])
        desk.skip_the_wait()
        desk.deliver()
    with runtime.transaction() as tx:
        outbox.settle(tx, lost, outbox.Answer(fault="timeout"))
    assert [each.headers["webhook-id"] for each in site.requests] == [str(lost.id)]
    assert desk.deliveries()[0]["status"] == "delivered"


def test_gone_disables_a_destination(desk, runtime):
    with receiver(answer(410)) as site:
        desk.register(site.url)
        desk.end_job(), desk.end_job()
        desk.deliver()
    desk.end_job()
    assert [(each["status"], each["attempts"]) for each in desk.deliveries()] == [
        ("failed", 1),
        ("failed", 0),
    ]
    assert desk.admin.get(f"/v1/webhooks/{desk.hook['id']}")["disabled_at"]
    with runtime.transaction() as tx:
        assert str(tx.scalar(select(Entry.record_id).filter_by(action="disable_webhook"))) == desk.hook["id"]


@on_sqlite
def test_no_redirect_or_proxy_is_followed(desk, monkeypatch):
    with receiver() as elsewhere, receiver(answer(307, location=elsewhere.url)) as site:
        for name in ("http_proxy", "HTTP_PROXY", "all_proxy"):
            monkeypatch.setenv(name, elsewhere.url)
        monkeypatch.setenv("no_proxy", "")
        desk.register(site.url)
        desk.end_job()
        delivery = desk.deliver()
    assert (delivery["status"], delivery["last_http_status"], elsewhere.requests) == ("pending", 307, [])


def drip(start):
    def write(handler):
        handler.wfile.write(start)
        while True:
            handler.wfile.write(b"a")
            time.sleep(0.02)

    return write


@on_sqlite
def test_a_dripping_head_times_out(desk):
    with receiver(drip(b"HTTP/1.1 200 OK\r\nx: ")) as site:
        desk.register(site.url)
        desk.end_job()
        assert desk.deliver(webhook_timeout_seconds=0.5)["last_fault"] == "timeout"


@on_sqlite
def test_an_endless_body_is_not_read(desk):
    with receiver(drip(b"HTTP/1.1 200 OK\r\n\r\n")) as site:
        desk.register(site.url)
        desk.end_job()
        assert desk.deliver()["status"] == "delivered"


@on_sqlite
def test_a_private_authority_is_trusted_only_when_named(desk, tmp_path):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("localhost").configure_cert(tls)
    authority.cert_pem.write_to_path(pem := tmp_path / "ca.pem")
    with receiver(tls=tls) as site:
        misnamed, named = desk.register(site.url.replace("localhost", "127.0.0.1")), desk.register(site.url)
        desk.end_job()
        assert desk.deliver()["last_fault"] == "tls"
        desk.skip_the_wait()
        assert desk.deliver(webhook_ca_file=pem)["status"] == "delivered"
        desk.hook = misnamed
        assert desk.deliver(webhook_ca_file=pem)["last_fault"] == "tls"
    assert [f"https://{each.headers['host']}" for each in site.requests] == [named["url"]]
    with pytest.raises(InputError, match="V2T_WEBHOOK_CA_FILE"):
        desk.deliver(webhook_ca_file=tmp_path / "missing.pem")


@on_sqlite
def test_an_address_is_judged_again_before_each_attempt(desk, monkeypatch):
    def refuse(*_):
        raise InputError("bad_destination", "")

    monkeypatch.setattr("v2t.webhooks.sending.check_address", refuse)
    with receiver() as site:
        desk.register(site.url)
        desk.end_job()
        assert (desk.deliver()["last_fault"], site.requests) == ("refused_address", [])


def test_couriers_share_the_work_and_a_hanging_destination_holds_up_no_other(desk, runtime):
    released = Event()
    patient = Runtime(runtime.settings.model_copy(update={"webhook_timeout_seconds": 600}))
    with receiver(lambda _: released.wait()) as hanging, receiver() as site:
        stuck = desk.register(hanging.url)
        desk.register(site.url)
        jobs = [desk.end_job() for _ in range(12)]
        with in_background(*(Courier(patient).deliver_until for _ in "ab")):
            eventually(lambda: len(desk.deliveries(status="delivered")) == len(jobs) and hanging.requests)
            assert {(each["status"], each["last_fault"]) for each in desk.deliveries(stuck)} == {
                ("pending", None)
            }
            released.set()
            eventually(lambda: desk.deliveries(stuck)[0]["last_fault"] == "connection")
    patient.engine.dispose()
    assert sorted(json.loads(each.body)["data"]["id"] for each in site.requests) == sorted(jobs)


def test_old_deliveries_are_pruned_and_all_go_with_their_destination(desk, runtime):
    desk.register("http://127.0.0.1/hook")
    _, waiting, recent = (UUID(desk.end_job()) for _ in "abc")
    desk.change_deliveries(Delivery.job_id != waiting, status="delivered")
    desk.change_deliveries(Delivery.job_id != recent, created_at=now() - outbox.KEPT_FOR)
    tidy(runtime)
    assert [UUID(each["job_id"]) for each in desk.deliveries()] == [waiting, recent]
    assert desk.admin.http.delete(f"/v1/webhooks/{desk.hook['id']}").status_code == 204
    with runtime.transaction() as tx:
        assert (tx.scalar(select(Delivery)), tx.scalar(select(tables.Webhook))) == (None, None)


def test_erasure_takes_deliveries_and_the_cases_own_destination(desk):
    desk.register("http://127.0.0.1/hook", case_id=desk.case_id)
    general = desk.register("http://127.0.0.1/hook")
    desk.end_job()
    desk.admin.request("DELETE", f"/v1/cases/{desk.case_id}")
    assert [each["id"] for each in desk.admin.items("/v1/webhooks")] == [general["id"]]
    assert desk.deliveries() == []


@on_sqlite
def test_an_unsafe_destination_is_not_registered(desk):
    problem(desk.admin.http.post("/v1/webhooks", json={"url": "http://a.example/"}), 422, "bad_destination")
    assert desk.admin.get("/v1/webhooks")["items"] == []
