import hashlib
import json

import pytest
from sqlalchemy import text

from tests.support.databases import on_sqlite
from tests.support.problems import problem
from tests.support.sealed import execute, unguard
from v2t.audit.deeds import Deed
from v2t.audit.extract import extract
from v2t.audit.heads import read_heads
from v2t.users.roles import Role
from v2t.verification.service import verify


@pytest.fixture
def admin(client_for):
    return client_for("Zoë", Role.ADMIN)


def pages(client, path, **query):
    page = client.get(path, **query)
    return page["items"] + (pages(client, path, **query | {"cursor": page["next"]}) if page["next"] else [])


def test_a_stranger_can_recompute_every_hash(runtime, client, admin, subject):
    admin.post("/v1/cases", reference="B", authority='Décret "1"\n😀')
    client.http.get("/v1/audit")
    entries, previous = pages(admin, "/v1/audit", limit=1), "0" * 64
    assert entries == list(extract(runtime))[: len(entries)]
    assert len(entries) == 4, "The paging ends, though each page adds an entry."
    for entry in entries:
        sha256 = entry.pop("sha256")
        written = json.dumps(entry, sort_keys=True, separators=(",", ":"))
        assert (hashlib.sha256(written.encode()).hexdigest(), entry["previous_sha256"]) == (sha256, previous)
        previous = sha256
    assert verify(runtime, read_heads(admin.http.get("/v1/audit/head").text)).faults == []


def test_the_log_is_filtered_and_ordered(client, client_for, admin, subject):
    case, other = client.get(subject)["case_id"], admin.post("/v1/cases", reference="B", authority="C")["id"]
    client_for("stranger").http.get(subject)
    subject_id, path = subject.rpartition("/")[2], f"/v1/cases/{case}/audit"
    *_, third, fourth = first_four = client.get(path)["items"]
    assert [each["action"] for each in first_four] == [
        "open_case",
        "add_subject",
        "get_subject",
        "get_subject",
    ]

    def found(reader=client, path=path, **query):
        return [each["sequence"] for each in pages(reader, path, **query, limit=2) if each["sequence"] <= 5]

    assert found(order="newest") == [5, 3, 2, 1]
    assert found(action="get_subject") == found(after_sequence=2) == found(since=third["at"]) == [3, 5]
    assert found(actor="stranger") == found(outcome="refused") == found(actor_id=fourth["actor_id"]) == [5]
    assert found(before=third["at"]) == found(mentions=case) == [1, 2]
    assert found(record_id=subject_id) == [2, 3, 5]
    assert found(admin, "/v1/audit", case_id=other) == [4]
    problem(client.http.get(path, params={"case_id": other}), 422, "invalid_request")
    problem(client.http.get(path, params={"cursor": "9" * 30 + "-1"}), 422, "bad_cursor")


@on_sqlite
def test_an_admin_reads_the_log_of_a_case_that_is_gone(runtime, client, admin):
    case = client.post("/v1/cases", reference="B", authority="Warrant 7")["id"]
    with runtime.transaction(Deed("erase")) as tx:
        for table in ("members", "cases"):
            tx.execute(text(f"DELETE FROM {table}"))
    assert [each["authority"] for each in pages(admin, "/v1/audit", case_id=case)] == ["Warrant 7"]
    unguard(runtime)
    execute(runtime, "UPDATE audit_entries SET details = '{' WHERE sequence = 1")
    problem(admin.http.get("/v1/audit"), 409, "entry_unreadable")
