from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from uuid import UUID

import httpx
import pytest
from sqlalchemy import delete, select, update
from sqlalchemy.exc import DBAPIError

from tests.support.contents import rows_of
from tests.support.databases import on_sqlite
from tests.support.operations import ADMIN_ONLY, OUTSIDE_CASES, calls, send
from tests.support.tus import begin
from v2t.audit.chain import GENESIS, sha256_of
from v2t.audit.tables import Entry, Head
from v2t.users.roles import Role


@pytest.fixture
def new_entries(runtime):
    """Gives those that were written since it was last called."""
    seen = [0]

    def read():
        with runtime.transaction() as tx:
            found = tx.scalars(select(Entry).where(Entry.sequence > seen[-1]).order_by(Entry.sequence)).all()
        seen.extend(each.sequence for each in found)
        return found

    return read


def test_every_call_in_a_case_is_logged_once_under_its_authority(client_for, ids, new_entries):
    admin = client_for("chief", Role.ADMIN)
    ids.upload_id = begin(admin, ids.case_id)
    new_entries()
    for name, call in calls(admin, ids).items():
        response = send(admin, call)
        own = [each for each in new_entries() if each.actor_id]
        if response.is_success and name not in OUTSIDE_CASES:
            logged = [(each.action, each.actor, each.outcome, each.case_id, each.authority) for each in own]
            assert logged == [(name, "chief", "done", UUID(ids.case_id), "Warrant")]


@on_sqlite
def test_a_strangers_attempts_are_in_the_log_of_the_case(client_for, ids, new_entries):
    stranger = client_for("stranger")
    new_entries()
    for name, call in calls(stranger, ids).items():
        if name not in OUTSIDE_CASES | ADMIN_ONLY:
            send(stranger, call)
            logged = [(each.action, each.actor, each.outcome, each.case_id) for each in new_entries()]
            assert logged == [(name, "stranger", "refused", UUID(ids.case_id))]


@on_sqlite
def test_a_wrong_key_is_logged_but_not_quoted(client, new_entries):
    client.http.get("/v1/cases?reference=secret", headers={"Authorization": "Bearer v2t_secret"})
    (entry,) = new_entries()
    assert (entry.actor, entry.outcome) == ("unknown", "refused")
    assert entry.details == {"code": "bad_key", "path": "/v1/cases", "address": "127.0.0.1"}


@on_sqlite
def test_an_upload_is_logged_with_its_hash_and_without_its_words(
    client, subject, faceless_video, new_entries
):
    new_entries()
    enrolment = client.upload(f"{subject}/enrolments", faceless_video, text="Set blue now.")
    (entry,) = new_entries()
    assert entry.record_id == UUID(enrolment["id"])
    assert list(entry.details["files"].values()) == [enrolment["clip"]["sha256"]]
    assert "blue" not in str(vars(entry))
    assert faceless_video.name not in str(vars(entry))


def test_a_wait_is_logged_once_whether_or_not_the_job_has_ended(client, ids, new_entries):
    path = f"/v1/transcriptions/{ids.transcription_id}"
    for status in "queued", "cancelled":
        new_entries()
        assert client.get(path, wait=0.01)["status"] == status
        (entry,) = new_entries()
        assert (entry.action, str(entry.record_id)) == ("get_transcription", ids.transcription_id)
        client.post(f"{path}/cancel")


def test_each_job_ends_once_in_the_log(client, subject, faceless_video, work, new_entries):
    clip = client.upload(f"/v1/cases/{client.get(subject)['case_id']}/clips", faceless_video)["id"]
    succeeding = client.get(f"/v1/clips/{clip}/faces", wait=0.01)["id"]
    failing, cancelled = (client.post(f"/v1/clips/{clip}/surveys", box=[0, 0, 9, 9])["id"] for _ in "ab")
    for _ in "ab":
        client.post(f"/v1/surveys/{cancelled}/cancel")
    work()
    ends = [
        (str(each.record_id), each.details["status"]) for each in new_entries() if each.action == "end_job"
    ]
    assert ends == [(cancelled, "cancelled"), (succeeding, "succeeded"), (failing, "failed")]


def test_callers_at_once_make_one_chain(runtime, client, subject, new_entries):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(client.get, [subject] * 40))
    entries = new_entries()
    assert [each.sequence for each in entries] == list(range(1, 43))
    assert entries[0].previous_sha256 == GENESIS
    assert all(each.sha256 == sha256_of(vars(each)) for each in entries)
    assert all(a.sha256 == b.previous_sha256 and a.at <= b.at for a, b in pairwise(entries))
    with runtime.transaction() as tx:
        assert tuple(tx.execute(select(Head.sequence, Head.sha256)).one()) == (42, entries[-1].sha256)


@pytest.mark.parametrize("change", [update(Entry).values(actor="x"), delete(Entry)])
def test_the_database_refuses_to_change_an_entry(runtime, subject, change):
    with pytest.raises(DBAPIError, match="append-only"), runtime.transaction() as tx:
        tx.execute(change)


@on_sqlite
def test_asking_whether_one_is_logged_in_is_no_refusal(runtime, client):
    for path in ("/v1/me", "/v1/cases"):
        assert httpx.get(client.http.base_url.join(path), trust_env=False).status_code == 401
    client.http.get("/v1/me", headers={"Authorization": "Bearer guess"})
    refusals = [(each.action, each.details.get("code")) for each in rows_of(runtime)["audit_entries"]]
    assert refusals == [("list_cases", "no_key"), ("get_caller", "bad_key")]
