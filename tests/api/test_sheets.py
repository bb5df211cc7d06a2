"""The validation sheet, and what is said of keywords from it."""

import json

import pytest

from tests.support.databases import on_sqlite
from tests.support.known import MANIFEST, mark_trained
from tests.support.problems import problem
from v2t.users.roles import Role


def test_the_sheet_is_served_alone_and_in_the_manifest(runtime, client, ids):
    path = f"/v1/models/{ids.model_id}"
    assert "still training" in problem(client.http.get(f"{path}/validation-sheet"), 409, "model_not_trained")
    mark_trained(runtime, ids.model_id)
    manifest = client.get(path)["manifest"]
    assert manifest == json.loads(json.dumps(MANIFEST))
    assert client.get(f"{path}/validation-sheet") == manifest["validation"]


@on_sqlite
def test_the_document_describes_the_sheet(client):
    schemas = client.get("/openapi.json")["components"]["schemas"]
    assert {"$ref": "#/components/schemas/Sheet"} in schemas["Manifest"]["properties"]["validation"]["anyOf"]
    assert "cllr" in schemas["Row"]["properties"]


@on_sqlite
@pytest.mark.parametrize("check", [None, {"takes": 4, "words": 24, "word_error_rate": 0.1}])
def test_a_model_from_before_sheets_is_still_shown(runtime, client, ids, check):
    path = f"/v1/models/{ids.model_id}"
    mark_trained(runtime, ids.model_id, {"validation": check})
    assert client.get(path)["manifest"] == {"validation": check}
    problem(client.http.get(f"{path}/validation-sheet"), 409, "model_format")


@on_sqlite
def test_a_viewer_learns_how_keywords_would_fare(runtime, client, client_for, ids):
    viewer, path = client_for("reader", Role.VIEWER), f"/v1/models/{ids.model_id}/keywords"
    client.post(f"/v1/cases/{ids.case_id}/members", name="reader")
    mark_trained(runtime, ids.model_id)
    response = viewer.http.post(
        path, json={"keywords": ["BLUE", "pat", "Zed"], "pronunciations": {"zed": ["Z IY"]}}
    )
    blue, pat, zed = response.json()["items"]
    assert (response.status_code, blue["keyword"]) == (200, "BLUE")
    assert blue["spottability"]["measured"] == {"blue": {"said": 10, "found": 9, "false_alarms": 0}}
    assert {"bat", "mat"} <= set(pat["spottability"]["look_alikes"])
    assert zed["forms"] == [[{"word": "zed", "pronunciations": ["Z IY"], "source": "supplied"}]]
    problem(viewer.http.post(path, json={"keywords": ["?"]}), 422, "bad_keyword")
    keyed = {"json": {"keywords": ["pat"]}, "headers": {"Idempotency-Key": "k"}}
    assert [viewer.http.post(path, **keyed).json()["items"] for _ in "ab"] == [[pat]] * 2
