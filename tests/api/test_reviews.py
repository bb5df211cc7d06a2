from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from uuid import UUID

import pytest
from sqlalchemy import update

from tests.support.databases import on_sqlite
from tests.support.problems import problem
from tests.support.results import plant_results
from v2t.database import now
from v2t.jobs.tables import Job
from v2t.reviews.service import opinions_on
from v2t.searches.tables import Search
from v2t.transcriptions.tables import Transcription


@pytest.fixture
def read(runtime, ids):
    """`ids`, with results."""
    plant_results(runtime, ids)
    return ids


@pytest.fixture
def colleague(client, client_for, ids):
    def join(name):
        joined = client_for(name)
        client.post(f"/v1/cases/{ids.case_id}/members", name=name)
        return joined

    return join


def test_a_later_decision_supersedes_only_its_authors_own_on_the_same_thing(runtime, client, colleague, read):
    result = f"/v1/transcriptions/{read.transcription_id}"
    before, reviews = client.get(result), f"{result}/reviews"
    first = client.post(reviews, position=1, decision="accept", note=" ")
    others = [
        colleague("bo").post(reviews, position=1, decision="unsure"),
        client.post(reviews, position=0, decision="reject"),
        client.post(reviews, start=0.2, end=0.4, decision="reject"),
        client.post(reviews, decision="accept"),
    ]
    second = client.post(reviews, position=1, decision="correct", text="<b>blew</b>", note="Rounded")
    assert (first["scope"], first["start"], first["end"], first["note"]) == ("word", 0.2, 0.4, None)
    assert [each["scope"] for each in others] == ["word", "word", "stretch", "whole"]
    assert (second["supersedes_id"], second["reviewer"], second["text"]) == (
        first["id"],
        "owner",
        "<b>blew</b>",
    )
    assert client.get(reviews)["items"] == [first | {"superseded_by": second["id"]}, *others, second]
    assert client.post(reviews, start=0, decision="unsure")["supersedes_id"] == others[-1]["id"]
    assert client.get(result) == before

    hits = f"/v1/searches/{read.search_id}/reviews"
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: client.post(hits, position=0, decision="accept"), range(4)))
    assert sum(each["superseded_by"] is None for each in client.get(hits)["items"]) == 1

    reading = client.post(f"/v1/clips/{read.clip_id}/readings", text="set blue")
    with runtime.transaction() as tx:
        for table, result_id, count in (
            (Transcription, read.transcription_id, 7),
            (Search, read.search_id, 4),
        ):
            found = opinions_on(tx, tx.get_one(table, UUID(result_id)))
            assert (len(found.reviews), [str(each.id) for each in found.readings]) == (count, [reading["id"]])


@on_sqlite
def test_a_decision_must_be_on_something_that_is_there(runtime, client, ids):
    reviews = f"/v1/transcriptions/{ids.transcription_id}/reviews"
    problem(client.http.post(reviews, json={"decision": "accept"}), 409, "no_result")
    plant_results(runtime, ids)
    problem(client.http.post(reviews, json={"decision": "accept", "position": 2}), 422, "bad_position")
    problem(client.http.post(reviews, json={"decision": "accept", "start": 0.4}), 422, "bad_range")
    for body in (
        {"decision": "correct", "text": " "},
        {"decision": "accept", "text": "blue"},
        {"decision": "accept", "position": 0, "end": 1},
        {"decision": "accept", "blind": True},
    ):
        problem(client.http.post(reviews, json=body), 422, "invalid_request")


def test_the_list_of_results_has_no_words(client, read):
    results = f"/v1/cases/{read.case_id}/results"
    items = client.get(results, clip_id=read.clip_id)["items"]
    assert [(each["kind"], each["status"], each["clip_ids"], each["created_by_name"]) for each in items] == [
        ("transcription", "succeeded", [read.clip_id], "owner"),
        ("search", "succeeded", [read.clip_id], "owner"),
        ("comparison", "queued", [read.clip_id], "owner"),
    ]
    assert not {"set", "blue", "lay"} & set(str(items).split("'"))
    assert client.get(results, kind="search")["items"] == items[1:2]
    assert client.get(results, clip_id=read.known_clip_id)["items"] == []


def test_a_reading_is_blind_until_its_author_is_given_words(client, colleague, read):
    case, clip = f"/v1/cases/{read.case_id}", f"/v1/clips/{read.clip_id}"
    careful = colleague("careful")
    for path in (case, f"{case}/results", f"{case}/clips", f"{case}/subjects", clip, f"{clip}/faces"):
        careful.get(path)
    assert not client.post(f"{clip}/readings", text="set")["blind"]  # They typed its enrolment's words.
    first = careful.post(f"{clip}/readings", text="sat", end=0.3)
    assert careful.get(f"{clip}/readings", created_by=first["created_by"])["items"] == [first]
    second = careful.post(f"{clip}/readings", text="set", start=0, end=0.3)
    assert (first["blind"], second["blind"], second["supersedes_id"]) == (True, True, first["id"])

    transcription = f"/v1/transcriptions/{read.transcription_id}"
    for number, path in enumerate(
        [
            *(transcription + each for each in ("", "/lattice", "/reviews")),
            *(f"{case}/{each}" for each in ("transcriptions", "searches", "comparisons")),
            f"/v1/searches/{read.search_id}",
            f"/v1/subjects/{read.subject_id}/enrolments",
            f"/v1/models/{read.model_id}",
            f"{clip}/readings",
        ]
    ):
        curious = colleague(f"curious {number}")
        assert curious.get(f"{clip}/blindness") == {"blind": True, "seen_at": None}
        curious.get(path)
        assert not curious.get(f"{clip}/blindness")["blind"], path
    careful.get(transcription)
    careful.post(f"{clip}/readings", text="set blue")
    own = careful.get(f"{clip}/readings", created_by=first["created_by"])["items"]
    assert [each["blind"] for each in own] == [True, True, False]


@on_sqlite
def test_blindness_follows_the_bytes_within_a_case(runtime, colleague, read, faceless_video, other_video):
    reader = colleague("reader")
    reader.get(f"/v1/transcriptions/{read.transcription_id}")
    elsewhere = reader.post("/v1/cases", reference="B/1", authority="Warrant")["id"]
    uploads = (read.case_id, faceless_video), (read.case_id, other_video), (elsewhere, faceless_video)
    clips = [reader.upload(f"/v1/cases/{case}/clips", video)["id"] for case, video in uploads]
    assert [reader.get(f"/v1/clips/{each}/blindness")["blind"] for each in clips] == [False, True, True]

    with runtime.transaction() as tx:
        tx.execute(update(Job).values(created_at=now() - timedelta(days=1)))
    assert not colleague("newcomer").get(f"/v1/clips/{read.clip_id}/blindness")["blind"]


@on_sqlite
def test_erasing_a_result_does_not_make_its_readers_blind(client, colleague, read):
    reader, watcher, clip = colleague("reader"), colleague("watcher"), f"/v1/clips/{read.clip_id}"
    reader.get(f"/v1/transcriptions/{read.transcription_id}")
    watcher.get(f"{clip}/playback/0/mouth", model_id=read.model_id)
    client.http.delete(f"/v1/subjects/{read.subject_id}").raise_for_status()
    assert [each.get(f"{clip}/blindness")["blind"] for each in (reader, watcher)] == [False, True]
