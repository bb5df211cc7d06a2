import json

import pytest

from tests.support.problems import problem

OWN = {"ticket": "Zoë's <7>", "number": 12345678901234567890, "tags": ["a", {"b": None}], "share": 0.1}


def test_it_is_echoed_by_records_uploads_and_jobs(client, faceless_video):
    case = client.post("/v1/cases", reference="A", authority="W", metadata=OWN)
    subject = client.post(f"/v1/cases/{case['id']}/subjects", label="A", metadata=OWN)
    as_saved = "\ufeff" + json.dumps(OWN, indent=2) + "\r\n"
    clip = client.upload(f"/v1/cases/{case['id']}/clips", faceless_video, metadata=as_saved)
    path = f"/v1/subjects/{subject['id']}"
    enrolment = client.upload(f"{path}/enrolments", faceless_video, text="set", metadata=json.dumps(OWN))
    corrected = client.post(f"/v1/enrolments/{enrolment['id']}/correct", text="lay")
    retimed = client.post(f"/v1/clips/{clip['id']}/retime", frame_rate=10)
    model = client.post(f"{path}/models", metadata=OWN)
    reading = client.post("/v1/transcriptions", clip_id=clip["id"], model_id=model["id"], metadata=OWN)
    stored = client.get(f"/v1/transcriptions/{reading['id']}")
    for record in case, subject, clip, enrolment, corrected, retimed, model, reading, stored:
        assert record["metadata"] == OWN
    assert client.post(f"{path}/models")["metadata"] == {}


@pytest.mark.parametrize(
    "text",
    [
        *("[1]", '{"a": NaN}', r'{"a": "\u0000"}', r'{"\ud800": 1}', "{'a': 1}"),
        json.dumps({"a": "é" * 4100}),
        '{"a":' * 20 + "1" + "}" * 20,
    ],
    ids=lambda text: text[:12],
)
def test_what_cannot_be_stored_is_refused(client, subject, faceless_video, text):
    body = f'{{"reference": "A", "authority": "W", "metadata": {text}}}'
    as_json = client.http.post("/v1/cases", content=body, headers={"Content-Type": "application/json"})
    problem(as_json, 422, "invalid_request")
    form = {"files": {"file": faceless_video.read_bytes()}, "data": {"text": "set", "metadata": text}}
    problem(client.http.post(f"{subject}/enrolments", **form), 422, "invalid_request")
