"""What training is given for a subject's enrolments."""

import math
from uuid import UUID

import pytest

from tests.support.databases import on_sqlite
from v2t.enrolments.tables import Enrolment
from v2t.models import work as training
from v2t.surveys.tables import Face, Survey
from v2t_models.errors import InputError
from v2t_models.language.script import Turn, plain_script

SUBTITLES = "WEBVTT\n\n00:01.000 --> 00:02.000\n<v Jo>Lay red.\n\n00:03.000 --> 00:04.500\n<v Al Smith>Set.\n"


@pytest.fixture
def given(client, subject, work, monkeypatch):
    """Asks for a model, and gives the arguments of its training, which fails as for a crowded match."""

    def ask(**fields):
        calls = []

        def train(recordings, recipe, pronunciations, progress, match, pairs):
            calls.append((recordings, match))
            raise InputError("face_not_chosen", "Two faces.")

        monkeypatch.setattr(training, "train", train)
        model = client.post(f"{subject}/models", **fields)
        work()
        assert "`match_face_id`" in client.get(f"/v1/models/{model['id']}")["error"]["detail"]
        return calls[0]

    return ask


def planted_face(runtime, clip):
    face = Face(position=0, box=[1, 2, 9, 9], start=0, end=1, lip_height_px=9, sightings=[])
    owners = {name: UUID(clip[name]) for name in ("case_id", "created_by")}
    with runtime.transaction() as tx:
        tx.insert(Survey(clip_id=UUID(clip["id"]), status="succeeded", faces=[face], **owners))
    return face


@pytest.mark.parametrize("part", ["text", "transcript"])
def test_a_change_of_speaker_keeps_the_times_the_face_and_the_rate(
    runtime, client, subject, faceless_video, given, part
):
    files = {"file": faceless_video.read_bytes(), part: SUBTITLES.encode()}
    fields = {"frame_rate": "2", "start": "0.5"}
    first = client.http.post(f"{subject}/enrolments", files=files, data=fields).json()
    face = planted_face(runtime, first["clip"])
    second = client.post(f"/v1/enrolments/{first['id']}/correct", face_id=str(face.id))
    third = client.post(f"/v1/enrolments/{second['id']}/correct", speaker="Jo", end=4)
    (recording,), _ = given()
    assert recording.script == (
        Turn(((("lay",),), (("red",),)), True, 1, 2),
        Turn(((("set",),),), False, 3, 4.5),
    )
    assert (recording.name, recording.start, recording.end) == (third["id"], 0.5, 4)
    assert (recording.faces, recording.video.frame_rate) == ((face.track,), 2)
    assert recording.video.known_index.duration == 5
    assert (third["transcript"], third["sent_text"]) == (first["transcript"], first["sent_text"])


@on_sqlite
def test_the_stored_script_is_trained_on_and_a_matched_clip_keeps_its_rate(
    runtime, client, subject, faceless_video, given
):
    enrolment = client.upload(f"{subject}/enrolments", faceless_video, text="set blue")
    with runtime.transaction() as tx:
        tx.get_one(Enrolment, UUID(enrolment["id"])).script = plain_script(["as", "stored"])
    clip = client.upload(f"/v1/cases/{enrolment['case_id']}/clips", faceless_video, frame_rate="5")
    (recording,), match = given(match_clip_id=clip["id"])
    assert (recording.script, recording.faces) == (plain_script(["as", "stored"]), ())
    assert (recording.start, recording.end, recording.video.frame_rate) == (0, math.inf, None)
    assert (match.video.frame_rate, match.video.known_index.duration) == (5, 2)
