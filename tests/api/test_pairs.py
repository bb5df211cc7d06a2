from uuid import uuid4

from tests.support.databases import on_sqlite
from tests.support.known import ENOUGH_WORDS
from tests.support.problems import problem


def test_a_model_keeps_its_pairs_and_their_clips_count_as_enrolled(client, ids):
    pair = {"enrolment_id": ids.enrolment_id, "clip_id": ids.known_clip_id, "offset": -1.5}
    model = client.post(f"/v1/subjects/{ids.subject_id}/models", pairs=[pair])
    assert client.get(f"/v1/models/{model['id']}")["pairs"] == [pair | {"face_id": None, "face_ids": []}]
    for model_id, enrolled in (model["id"], True), (ids.model_id, False):
        reading = client.post("/v1/transcriptions", clip_id=ids.known_clip_id, model_id=model_id)
        assert reading["in_enrolment"] == enrolled
    known = {"camera": "Till", "clips": [{"clip_id": ids.known_clip_id, "text": ENOUGH_WORDS}]}
    problem(client.http.post(f"/v1/models/{model['id']}/validations", json=known), 422, "clip_in_enrolment")


@on_sqlite
def test_a_pair_is_of_the_subjects_enrolment_and_a_clip_of_the_case(client, ids, faceless_video):
    other_case = client.post("/v1/cases", reference="Other", authority="A test")["id"]
    elsewhere = client.upload(f"/v1/cases/{other_case}/clips", faceless_video)["id"]
    pair = {"enrolment_id": ids.enrolment_id, "clip_id": ids.clip_id}
    for pairs, status, code in [
        ([pair | {"clip_id": elsewhere}], 422, "different_cases"),
        ([pair | {"clip_id": str(uuid4())}], 404, "not_found"),
        ([pair | {"enrolment_id": str(uuid4())}], 422, "unusable_pair"),
        ([pair | {"face_id": str(uuid4())}], 422, "unknown_face"),
        ([pair, pair], 422, "invalid_request"),
    ]:
        problem(
            client.http.post(f"/v1/subjects/{ids.subject_id}/models", json={"pairs": pairs}), status, code
        )
