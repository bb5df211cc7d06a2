"""Camera validations, as far as their being accepted or refused."""

import pytest

from tests.support.databases import on_sqlite
from tests.support.footage import faceless
from tests.support.known import ENOUGH_WORDS
from tests.support.problems import problem
from v2t_models.limits import MAX_TAKE_SECONDS


@pytest.fixture
def validate(client, ids):
    def ask(*clip_ids, text=ENOUGH_WORDS, **fields):
        body = {"camera": "Door", "clips": [{"clip_id": each, "text": text} for each in clip_ids], **fields}
        return client.http.post(f"/v1/models/{ids.model_id}/validations", json=body)

    return ask


@pytest.fixture
def upload(client, ids):
    return lambda video: client.upload(f"/v1/cases/{ids.case_id}/clips", video)["id"]


def examine(client, clip_id, **reader):
    """The answers to a transcription, a search and a comparison."""
    return [
        client.http.post(path, json=body | reader)
        for path, body in {
            "/v1/transcriptions": {"clip_id": clip_id},
            "/v1/searches": {"targets": [{"clip_id": clip_id}], "keywords": ["set"]},
            "/v1/comparisons": {"clip_id": clip_id, "phrases": ["set", "lay"]},
        }.items()
    ]


def test_a_validation_is_kept_with_its_model(client, ids, validate):
    response = validate(ids.known_clip_id, text=f"Gate 9. {ENOUGH_WORDS}")
    job = response.json()
    assert (response.status_code, job["camera"], job["row"], job["file"]) == (202, "Door", None, None)
    assert job["clips"][0]["words"][:3] == ["gate", "nine", "blue"]
    assert client.get(f"/v1/validations/{job['id']}") == job
    listed = client.get(f"/v1/models/{ids.model_id}/validations")["items"]
    assert [each["id"] for each in listed] == [ids.validation_id, job["id"]]


@on_sqlite
def test_footage_that_would_flatter_the_score_is_refused(client, ids, validate, upload, other_video):
    client.post(f"/v1/enrolments/{ids.enrolment_id}/withdraw")  # The model was asked for before this.
    assert ids.clip_id in problem(validate(ids.known_clip_id, ids.clip_id), 422, "clip_in_enrolment")
    for again in (ids.known_clip_id, upload(other_video)):
        assert again in problem(validate(ids.known_clip_id, again), 422, "repeated_clip")


@on_sqlite
def test_the_words_and_lengths_are_checked_at_once(ids, validate, upload, tmp_path):
    clip, odd = ids.known_clip_id, f"blorfle {ENOUGH_WORDS}"
    problem(validate(), 422, "invalid_request")
    problem(validate(clip, text=ENOUGH_WORDS.removeprefix("blue")), 422, "too_few_words")
    assert clip in problem(validate(clip, text="[inaudible]"), 422, "unclear_text")
    assert "blorfle" in problem(validate(clip, text=odd), 422, "unknown_word")
    assert validate(clip, text=odd, pronunciations={"blorfle": ["B L AO R F"]}).status_code == 202
    long = upload(faceless(tmp_path / "long.mp4", frames=MAX_TAKE_SECONDS + 5, rate=1))
    assert long in problem(validate(long), 422, "too_long")


@on_sqlite
def test_a_job_names_only_a_validation_that_can_speak_for_it(client, ids, upload, other_video):
    reader = {"model_id": ids.model_id, "validation_id": ids.validation_id}
    for response in examine(client, ids.clip_id, **reader):
        assert (response.status_code, response.json()["validation_id"]) == (202, ids.validation_id)
    for response in examine(client, upload(other_video), **reader):
        problem(response, 422, "clip_in_validation")
    other_model = client.post(f"/v1/subjects/{ids.subject_id}/models")["id"]
    for response in examine(client, ids.clip_id, **reader | {"model_id": other_model}):
        problem(response, 422, "different_models")
    client.post(f"/v1/validations/{ids.validation_id}/cancel")
    for response in examine(client, ids.clip_id, **reader):
        assert "cancelled" in problem(response, 409, "validation_failed")
