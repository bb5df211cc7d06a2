"""Searches and comparisons, as far as their being accepted or refused."""

import json
from uuid import uuid4

import pytest

from tests.support.databases import on_sqlite
from tests.support.problems import problem
from v2t_models.language.keywords import MAX_KEYWORDS
from v2t_models.limits import MAX_TARGETS


def post(client, path, body):
    """Python's own JSON, which writes NaN and Infinity as some callers' libraries do."""
    return client.http.post(path, content=json.dumps(body), headers={"Content-Type": "application/json"})


@pytest.fixture
def search(client, ids):
    body = {"model_id": ids.model_id, "targets": [{"clip_id": ids.clip_id}], "keywords": ["blue"]}
    return lambda **fields: post(client, "/v1/searches", body | fields)


@pytest.fixture
def compare(client, ids):
    body = {"model_id": ids.model_id, "clip_id": ids.clip_id, "phrases": ["set blue", "set red"]}
    return lambda **fields: post(client, "/v1/comparisons", body | fields)


def words_in(detail):
    return [" ".join(word["word"] for word in form) for form in detail["forms"]]


def test_a_search_is_kept_as_it_was_asked_for(client, ids, search):
    target = {"clip_id": ids.clip_id, "face_id": None, "face_ids": [], "start": 0.1, "end": 900}
    response = search(targets=[target, target], keywords=[" Gate 9!", "Café", "Café"], min_confidence=0)
    job = response.json()
    assert (response.status_code, job["status"], job["min_confidence"]) == (202, "queued", 0)
    assert (job["targets"], job["keywords"]) == ([target, target], [" Gate 9!", "Café", "Café"])
    assert {each["keyword"]: words_in(each) for each in job["keyword_details"]} == {
        " Gate 9!": ["gate nine"],
        "Café": ["cafe"],
    }
    assert client.get(f"/v1/searches/{job['id']}") == job


@on_sqlite
def test_a_search_records_its_method(client, search):
    for asked, method in ((None, "hmm"), ("boosted", "boosted"), ("combined", "combined")):
        job = client.get(f"/v1/searches/{search(method=asked).json()['id']}")
        assert (job["method"], job["left_to_hmm"]) == (method, [])


def test_a_search_with_no_result_says_so_and_stays_listed(client, ids):
    assert client.post(f"/v1/searches/{ids.search_id}/cancel")["status"] == "cancelled"
    (listed,) = client.get(f"/v1/cases/{ids.case_id}/searches")["items"]
    assert (listed["id"], listed["hit_count"], listed["min_confidence"]) == (ids.search_id, None, 0.01)
    assert "no result" in listed["note"]


@on_sqlite
def test_each_word_shows_where_its_pronunciation_came_from(client, ids, search):
    said = {"Zed": ["Z EH D"], "tomato": ["T AH M AA T OW"]}
    model = client.post(f"/v1/subjects/{ids.subject_id}/models", pronunciations=said)
    job = search(
        model_id=model["id"], keywords=["zed tomato blue blorfle"], pronunciations={"zed": ["Z IY"]}
    ).json()
    ((zed, tomato, blue, blorfle),) = job["keyword_details"][0]["forms"]
    assert (zed["pronunciations"], zed["source"]) == (["Z IY"], "supplied")
    assert (tomato["pronunciations"], tomato["source"]) == (said["tomato"], "supplied")
    assert (blue["source"], blorfle["source"]) == ("dictionary", "letter_to_sound")


@on_sqlite
def test_impossible_times_are_refused(ids, search, compare):
    for times in [
        *({name: bad} for name in ("start", "end") for bad in (float("nan"), float("inf"), -1, 10**400)),
        {"start": 1e300},
        {"end": 0},
        {"start": 2, "end": 1},
        {"start": 1, "end": 1},
    ]:
        for response in (search(targets=[{"clip_id": ids.clip_id, **times}]), compare(**times)):
            assert next(iter(times)) in problem(response, 422, "invalid_request")


@on_sqlite
def test_a_faulty_search_is_refused_and_not_kept(client, ids, search):
    clip, nowhere = {"clip_id": ids.clip_id}, str(uuid4())
    for fields in [
        {"targets": []},
        {"targets": [clip] * (MAX_TARGETS + 1)},
        {"targets": [clip | {"stop": 1}]},
        {"keywords": []},
        {"method": "Boosted trees"},
        {"keywords": ["blue"] * (MAX_KEYWORDS + 1)},
        *({"min_confidence": bad} for bad in (-0.1, 1.1, float("nan"))),
    ]:
        assert next(iter(fields)) in problem(search(**fields), 422, "invalid_request")
    problem(search(keywords=["blue", " "]), 422, "bad_keyword")
    problem(search(pronunciations={"blue": ["B QQ"]}), 422, "bad_pronunciation")
    assert nowhere in problem(search(targets=[clip, {"clip_id": nowhere}]), 404, "not_found")
    assert ids.clip_id in problem(search(targets=[clip | {"face_id": nowhere}]), 422, "unknown_face")
    client.post(f"/v1/models/{ids.model_id}/cancel")
    problem(search(), 409, "model_not_trained")
    assert len(client.get(f"/v1/cases/{ids.case_id}/searches")["items"]) == 1


def test_the_most_targets_are_accepted_in_order(ids, search):
    targets = [{"clip_id": ids.clip_id, "start": n / 100} for n in range(MAX_TARGETS)]
    kept = search(targets=targets).json()["targets"]
    assert [each["start"] for each in kept] == [each["start"] for each in targets]


def test_a_comparison_is_kept_as_it_was_asked_for(client, ids, compare):
    response = compare(phrases=["Set 2", "set blue"], start=0.1)
    job = response.json()
    assert (response.status_code, job["outcome"], job["start"], job["end"]) == (202, None, 0.1, None)
    assert [(each["phrase"], words_in(each)) for each in job["phrase_details"]] == [
        ("Set 2", ["set two"]),
        ("set blue", ["set blue"]),
    ]
    assert client.post(f"/v1/comparisons/{job['id']}/cancel")["status"] == "cancelled"
    listed = client.get(f"/v1/cases/{ids.case_id}/comparisons")["items"]
    assert [each["id"] for each in listed] == [ids.comparison_id, job["id"]]


@on_sqlite
def test_a_comparison_needs_phrases_that_differ(compare):
    for phrases in (["set"], list("abcdefghijk")):
        problem(compare(phrases=phrases), 422, "invalid_request")
    for phrases in (["set two", "set two"], ["lay", "Set 2!", "set two"]):
        assert "'set two'" in problem(compare(phrases=phrases), 422, "same_phrases")
    assert compare(phrases=["set two", "set too"]).status_code == 202
