"""What an upload says of its origin, and what results say of their footage. The results are planted."""

import hashlib
from dataclasses import asdict
from uuid import UUID

import cv2
import numpy as np
import pytest

from tests.support.databases import on_sqlite
from tests.support.problems import problem
from v2t.comparisons.tables import Comparison
from v2t.searches.tables import Hit, Search
from v2t.transcriptions.tables import Transcription, Word
from v2t_models.results import Gap
from v2t_models.spotting.results import Candidate, Coverage

FIELDS = ("exhibit_reference", "source", "recorder_start", "clock_error_seconds", "expected_sha256")
CLOCK = {"recorder_start": "2027-03-14T21:05:09+01:00", "clock_error_seconds": 69}
GAP = Gap(3, 4, "no_face")
COVERAGE = asdict(Coverage(0, 4, 3, 1, (GAP,), None, None, None, None))


@pytest.fixture(params=["clip", "enrolment"])
def upload(request, client, ids, faceless_video):
    path, words = {
        "clip": (f"/v1/cases/{ids.case_id}/clips", {}),
        "enrolment": (f"/v1/subjects/{ids.subject_id}/enrolments", {"text": "set"}),
    }[request.param]
    return lambda **fields: client.http.post(
        path, files={"file": faceless_video.read_bytes()}, data=words | fields
    )


@pytest.fixture
def examine(client, runtime, ids):
    """Gives a clip's transcription, search and comparison. The search also covers the case's other clip."""

    def examine(clip_id, model_id=ids.model_id):
        reading, targets = {"clip_id": clip_id, "model_id": model_id}, [clip_id, ids.known_clip_id]
        asked = {
            "transcriptions": reading,
            "searches": {
                "model_id": model_id,
                "targets": [{"clip_id": t} for t in targets],
                "keywords": ["a"],
            },
            "comparisons": reading | {"phrases": ["set", "lay"]},
        }
        jobs = {kind: client.post(f"/v1/{kind}", **body)["id"] for kind, body in asked.items()}
        with runtime.transaction() as tx:
            plant(tx, *map(UUID, jobs.values()))
        return [client.get(f"/v1/{kind}/{job_id}") for kind, job_id in jobs.items()]

    return examine


def plant(tx, transcription_id, search_id, comparison_id):
    span = {"start": 1.25, "end": 2}
    transcription = tx.get_one(Transcription, transcription_id)
    transcription.words = [Word(position=0, word="set", confidence=1, alternatives=[], **span)]
    transcription.gaps = [asdict(GAP)]
    search = tx.get_one(Search, search_id)
    for n, target in enumerate(search.targets):
        target.coverage = COVERAGE
        search.hits.append(
            Hit(position=n, clip_id=target.clip_id, keyword="a", confidence=1, likelihood_ratio=9, **span)
        )
    comparison = tx.get_one(Comparison, comparison_id)
    comparison.candidates = [asdict(Candidate("set", against_neither=9, **span))]
    comparison.coverage = COVERAGE


def described(client, response):
    assert response.status_code == 201, response.text
    clip = client.get(f"/v1/clips/{response.json().get('clip', response.json())['id']}")
    return [clip[field] for field in FIELDS]


def clock_times(*stretches):
    return {(each["clock_start"], each["clock_end"]) for each in stretches}


def test_an_uploads_origin_is_on_its_record(client, upload, faceless_video):
    sha256 = hashlib.sha256(faceless_video.read_bytes()).hexdigest()
    typed = (" JS/4 ", "Café, till 2", "2027-03-14 21:05:09", "-12.5", f"{sha256.upper()}  wall.mp4\n")
    response = upload(**dict(zip(FIELDS, typed, strict=True)))
    assert described(client, response) == ["JS/4", "Café, till 2", "2027-03-14T21:05:09", -12.5, sha256]
    assert described(client, upload(**dict.fromkeys(FIELDS, ""))) == [None] * len(FIELDS)


@on_sqlite
def test_a_wrong_hash_or_field_stores_nothing(upload, faceless_video, stored_files):
    before, other = stored_files(), "ab" * 32
    detail = problem(upload(expected_sha256=other), 422, "hash_mismatch")
    assert other in detail
    assert hashlib.sha256(faceless_video.read_bytes()).hexdigest() in detail
    faulty = [
        *zip(FIELDS, ("x" * 201, "a\0b", "14/03/2027", "1,5", "ab" * 16), strict=True),
        ("source", b"\xe9"),
    ]
    for field, value in faulty:
        assert field in problem(upload(**{field: value}), 422, "invalid_request")
    assert stored_files() == before


@on_sqlite
def test_results_give_corrected_clock_times(client, ids, examine, other_video):
    fields = {name: str(value) for name, value in CLOCK.items()}
    clip = client.upload(f"/v1/cases/{ids.case_id}/clips", other_video, **fields)
    transcription, search, comparison = examine(clip["id"])
    (hit, clockless_hit), (covered, clockless) = search["hits"], search["coverage"]
    at = "2027-03-14T21:04:{:06.3f}+01:00".format

    assert clock_times(*transcription["words"], hit, *comparison["candidates"]) == {(at(1.25), at(2))}
    gaps = [each["gaps"][0] for each in (transcription, covered, comparison["coverage"])]
    assert clock_times(*gaps) == {(at(3), at(4))}
    assert clock_times(covered, comparison["coverage"]) == {(at(0), at(4))}
    assert transcription["clock"] == covered["clock"] == comparison["clock"] == CLOCK
    assert clock_times(clockless_hit, clockless, *clockless["gaps"]) == {(None, None)}


def test_evidence_in_the_models_own_enrolment_is_flagged(client, ids, examine, other_video):
    """The case's first clip has the bytes of the first model's enrolment."""
    client.post(f"/v1/enrolments/{ids.enrolment_id}/withdraw")
    client.upload(f"/v1/subjects/{ids.subject_id}/enrolments", other_video, text="lay")
    later_model = client.post(f"/v1/subjects/{ids.subject_id}/models")["id"]

    for model_id, flagged in ((ids.model_id, True), (later_model, False)):
        transcription, search, comparison = examine(ids.clip_id, model_id)
        for result in (transcription, search["coverage"][0], comparison):
            assert result["in_enrolment"] is flagged
            assert ("flatters" in (result["enrolment_warning"] or "")) is flagged
        assert search["coverage"][1]["in_enrolment"] is not flagged
    for kind in ("transcriptions", "comparisons"):
        listed = client.get(f"/v1/cases/{ids.case_id}/{kind}")["items"]
        assert [each["in_enrolment"] for each in listed] == [True, True, False]


@pytest.mark.parametrize(("typed", "rate"), [("12,5", 12.5), ("5 FPS", 5), ("30000/1001", 30000 / 1001)])
@on_sqlite
def test_a_rate_is_taken_as_it_is_typed_and_recorded(upload, typed, rate):
    record = upload(frame_rate=typed).json()
    clip = record.get("clip", record)
    assert (clip["frame_rate"], clip["frame_rate_override"], clip["timing"]["source"]) == (
        25,
        rate,
        "override",
    )
    assert clip["duration"] == pytest.approx(10 / rate)
    for nonsense in "0", "1/0", "nan", "fast", "1e9":
        assert "frame_rate" in problem(upload(frame_rate=nonsense), 422, "invalid_request")


def test_an_assumed_rate_is_said_and_can_be_corrected_with_no_second_upload(
    client, ids, examine, stored_files
):
    jpeg = cv2.imencode(".jpg", np.full((48, 64), 90, np.uint8))[1].tobytes()
    fields = {"files": {"file": jpeg * 10}, "data": {"exhibit_reference": "JS/4"}}
    first = client.http.post(f"/v1/cases/{ids.case_id}/clips", **fields).json()
    assert (first["frame_rate"], first["timing"]["source"]) == (None, "assumed_rate")
    transcription, search, comparison = examine(first["id"])
    for result in transcription, search["coverage"][0], comparison:
        assert "25 a second was assumed" in result["timing"]["detail"]
    before = stored_files()
    second = client.post(f"/v1/clips/{first['id']}/retime", frame_rate=12)
    assert (second["sha256"], second["exhibit_reference"]) == (first["sha256"], "JS/4")
    assert "12 frames a second" in second["timing"]["detail"]
    assert (client.get(f"/v1/clips/{first['id']}"), stored_files()) == (first, before)
