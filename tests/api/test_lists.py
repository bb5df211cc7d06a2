from datetime import UTC, datetime

import pytest
from sqlalchemy import update

from tests.support.databases import on_sqlite
from tests.support.problems import problem
from v2t.cases.tables import Case


@pytest.mark.parametrize("same_moment", [False, True])
def test_pages_give_each_record_once(runtime, client, same_moment):
    made = [client.post("/v1/cases", reference=str(n), authority="Warrant")["id"] for n in range(6)]
    if same_moment:
        made.sort()
        with runtime.transaction() as tx:
            tx.execute(update(Case).values(created_at=datetime(2030, 1, 1, tzinfo=UTC)))
    pages = [client.get("/v1/cases", limit=2)]
    while pages[-1]["next"]:
        pages.append(client.get("/v1/cases", limit=2, cursor=pages[-1]["next"]))
    assert [[case["id"] for case in page["items"]] for page in pages] == [made[:2], made[2:4], made[4:]]


def test_bad_paging_is_refused(client):
    problem(client.http.get("/v1/cases?cursor=%00x"), 422, "bad_cursor")
    problem(client.http.get("/v1/cases?limit=1001"), 422, "invalid_request")


def test_lists_are_filtered_and_reversed(client):
    made = [
        client.post("/v1/cases", reference=f"R{n % 2}", authority="W", metadata={"n": n, "s": f"a={n}"})
        for n in range(4)
    ]

    def listed(**query):
        return [made.index(each) for each in client.get("/v1/cases", **query)["items"]]

    assert listed(reference="R1") == [1, 3]
    assert listed(metadata="n=2") == listed(metadata="s=a=2") == [2]
    assert listed(created_after=made[0]["created_at"], created_before=made[3]["created_at"]) == [1, 2]
    assert listed(created_by=made[0]["id"]) == []
    assert listed(order="newest", cursor=client.get("/v1/cases", order="newest", limit=3)["next"]) == [0]
    problem(client.http.get("/v1/cases?refrence=R1"), 422, "invalid_request")


def test_results_are_found_by_clip_model_and_status(client, ids):
    for kind in ("transcriptions", "searches", "comparisons"):
        path = f"/v1/cases/{ids.case_id}/{kind}"
        assert (
            len(client.get(path, clip_id=ids.clip_id, model_id=ids.model_id, status="queued")["items"]) == 1
        )
        for other in {"clip_id": ids.known_clip_id}, {"model_id": ids.clip_id}, {"status": "failed"}:
            assert client.get(path, **other)["items"] == []


@on_sqlite
def test_a_number_is_not_taken_for_a_time(client):
    for number in ("2027", "20270314", "0.5"):
        problem(client.http.get("/v1/cases", params={"created_after": number}), 422, "invalid_request")
