from datetime import UTC, datetime

import pytest
from sqlalchemy import update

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
