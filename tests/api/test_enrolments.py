"""Enrolments: speakers, zips and corrections."""

import hashlib
import subprocess
from concurrent.futures import ThreadPoolExecutor
from uuid import UUID

import pytest

from tests.support.databases import on_sqlite
from tests.support.footage import faceless
from tests.support.problems import problem
from tests.support.zips import zipped
from v2t.models.tables import Model

INTERVIEW = "RECORD OF INTERVIEW\n\nJo Bloggs: Lay red.\nSubject A: Bin green.\nAl Smith: Set white."


@pytest.fixture
def enrolments(client, ids):
    path = f"/v1/subjects/{ids.subject_id}/enrolments"
    return lambda: [client.get(f"/v1/enrolments/{each['id']}") for each in client.get(path)["items"]]


@pytest.fixture
def send_zip(client, ids):
    path = f"/v1/subjects/{ids.subject_id}/enrolments/zip"
    return lambda data, **fields: client.http.post(path, files={"file": ("takes.zip", data)}, data=fields)


@pytest.fixture
def members(faceless_video, other_video):
    videos = {"day/b.mp4": other_video.read_bytes(), "day/a.mp4": faceless_video.read_bytes()}
    return videos | {"day/a.txt": b"Lay red.", "day/b.txt": b"Bin green."}


def test_a_zip_enrols_each_video_with_its_words(send_zip, members, enrolments, stored_files):
    before, data = stored_files(), zipped(members | {".DS_Store": ""})
    sha256 = hashlib.sha256(data).hexdigest()
    response = send_zip(data, exhibit_reference="JS/4", expected_sha256=sha256)
    assert response.status_code == 201, response.text
    body = response.json()
    assert body["archive"] == {"name": "takes.zip", "sha256": sha256, "size_bytes": len(data)}
    assert (body["items"], body["ignored"]) == (enrolments()[1:], [".DS_Store"])
    assert [
        (each["clip"]["filename"], each["transcript"]["name"], each["words"]) for each in body["items"]
    ] == [
        ("day/a.mp4", "day/a.txt", ["lay", "red"]),
        ("day/b.mp4", "day/b.txt", ["bin", "green"]),
    ]
    for clip in (each["clip"] for each in body["items"]):
        assert clip["sha256"] == hashlib.sha256(members[clip["filename"]]).hexdigest()
        assert (clip["exhibit_reference"], clip["archive_sha256"]) == ("JS/4", sha256)
    added = set(stored_files()) - set(before)
    assert sorted(path.read_bytes() for path in added) == sorted(members.values())


@on_sqlite
def test_a_refused_zip_enrols_nothing(send_zip, members, enrolments, stored_files):
    before = stored_files(), enrolments()
    response = send_zip(zipped(members | {"day/b.txt": "[inaudible]", "Übrig.txt": "one"}))
    assert "'Übrig.txt'" in problem(response, 422, "bad_members")
    assert [(each["name"], each["code"]) for each in response.json()["members"]] == [
        ("day/b.txt", "no_words"),
        ("Übrig.txt", "no_video"),
    ]
    problem(send_zip(zipped(members)[:-40]), 422, "bad_archive")
    problem(send_zip(zipped(members), expected_sha256="0" * 64), 422, "hash_mismatch")
    problem(send_zip(zipped(members), recorder_start="2027-03-14T21:05:09"), 422, "invalid_request")
    assert (stored_files(), enrolments()) == before


def test_a_correction_supersedes_and_leaves_earlier_models(runtime, client, ids, enrolments, stored_files):
    before = stored_files()
    response = client.http.post(f"/v1/enrolments/{ids.enrolment_id}/correct", json={"text": "Set red now."})
    old, new = enrolments()
    assert (response.status_code, response.json()) == (201, new)
    assert (old["text"], old["superseded_by_id"], old["supersedes_id"]) == ("Set blue now.", new["id"], None)
    assert (new["supersedes_id"], new["superseded_by_id"], new["withdrawn_at"]) == (old["id"], None, None)
    assert old["withdrawn_at"]
    assert (new["clip"], stored_files()) == (old["clip"], before)

    later = client.post(f"/v1/subjects/{ids.subject_id}/models")["id"]
    with runtime.transaction() as tx:
        for model_id, colour in ((ids.model_id, "blue"), (later, "red")):
            trained_on = tx.get_one(Model, UUID(model_id)).enrolments
            assert [each.words for each in trained_on] == [["set", colour, "now"]]


@on_sqlite
def test_a_refused_correction_changes_nothing(client, ids, enrolments):
    before = enrolments()
    for text, code in (
        ("...", "no_words"),
        ("Al: set\nJo: red", "speaker_not_chosen"),
        ("set\0", "bad_text"),
    ):
        problem(
            client.http.post(f"/v1/enrolments/{ids.enrolment_id}/correct", json={"text": text}), 422, code
        )
    assert enrolments() == before


def test_of_corrections_that_race_one_wins(client, ids, enrolments):
    path = f"/v1/enrolments/{ids.enrolment_id}/correct"
    with ThreadPoolExecutor(4) as pool:
        responses = pool.map(lambda text: client.http.post(path, json={"text": text}), "abcd")
    won, *lost = sorted(responses, key=lambda response: response.status_code)
    assert all(won.json()["id"] in problem(response, 409, "already_corrected") for response in lost)
    latest = client.post(f"/v1/enrolments/{won.json()['id']}/correct", text="e")
    assert [each for each in enrolments() if not each["withdrawn_at"]] == [latest]


@on_sqlite
def test_the_speaker_is_the_one_asked_for_or_else_has_the_subjects_label(
    client, ids, faceless_video, send_zip, members
):
    path, data = f"/v1/subjects/{ids.subject_id}/enrolments", zipped(members | {"day/a.txt": INTERVIEW})
    for asked, speaker, words in (
        ("", "Subject A", ["bin", "green"]),
        ("smith", "Al Smith", ["set", "white"]),
    ):
        alone = client.upload(path, faceless_video, text=INTERVIEW, speaker=asked)
        for each in alone, send_zip(data, speaker=asked).json()["items"][0]:
            assert (each["status"], each["speaker"], each["words"]) == ("ready", speaker, words)
            assert each["speakers"] == ["Jo Bloggs", "Subject A", "Al Smith"]
            assert each["ignored"] == ["RECORD OF INTERVIEW"]


@on_sqlite
def test_a_list_does_not_grow_with_the_transcripts(client, subject, faceless_video):
    text = "Set blue now. " * 3000
    client.upload(f"{subject}/enrolments", faceless_video, text=text)
    listed = client.http.get(f"{subject}/enrolments")
    assert [(each["excerpt"], each["word_count"]) for each in listed.json()["items"]] == [(text[:200], 9000)]
    assert len(listed.content) < 2000


@on_sqlite
def test_a_correction_carries_over_what_is_left_out_and_null_clears(client, ids, faceless_video):
    path = f"/v1/subjects/{ids.subject_id}/enrolments"
    latest = client.upload(path, faceless_video, text=INTERVIEW, speaker="Jo", start="0.1", end="9")
    for changes, expected in (
        ({"end": 5}, ("lay red", 0.1, 5)),
        ({"text": INTERVIEW.replace("red", "blue")}, ("lay blue", 0.1, 5)),
        ({"speaker": "Al", "start": None}, ("set white", None, 5)),
        ({"speaker": None}, ("bin green", None, 5)),
    ):
        latest = client.post(f"/v1/enrolments/{latest['id']}/correct", **changes)
        assert (" ".join(latest["words"]), latest["start"], latest["end"]) == expected
    for changes, code in (
        ({}, "invalid_request"),
        ({"text": None}, "invalid_request"),
        ({"strat": 1}, "invalid_request"),
        ({"start": 6}, "invalid_request"),
        ({"speaker": "Zed"}, "unknown_speaker"),
        ({"face_id": ids.face_id}, "unknown_face"),
    ):
        problem(client.http.post(f"/v1/enrolments/{latest['id']}/correct", json=changes), 422, code)
    problem(client.http.post(f"/v1/enrolments/{latest['id']}/correct", content="{"), 422, "invalid_request")


@on_sqlite
def test_a_correction_can_be_a_file(client, ids, enrolments):
    files = {"transcript": ("record.txt", INTERVIEW.encode("utf-16"))}
    fields = {"speaker": "Jo", "start": "0.2", "end": ""}
    response = client.http.post(f"/v1/enrolments/{ids.enrolment_id}/correct", files=files, data=fields)
    old, new = enrolments()
    assert (response.status_code, old["status"], new["sent_text"]) == (201, "superseded", None)
    assert (new["transcript"]["name"], new["words"], new["start"]) == ("record.txt", ["lay", "red"], 0.2)
    assert client.post(f"/v1/enrolments/{new['id']}/correct", text="set")["transcript"] is None


@on_sqlite
def test_only_a_recording_that_is_taken_whole_needs_every_pronunciation(
    client, subject, faceless_video, tmp_path
):
    long, bare = faceless(tmp_path / "long.mp4", frames=21, rate=1), tmp_path / "bare.h264"
    subprocess.run(["ffmpeg", "-v", "error", "-i", faceless_video, bare], check=True)
    path, text = f"{subject}/enrolments", "set blorfle now"
    assert client.upload(path, bare, text=text)["clip"]["duration"] is None
    client.upload(path, long, text=text)
    client.upload(path, faceless_video, text=f"{text} [inaudible]")
    part = client.upload(path, faceless_video, text=text, start="0.1")
    assert client.post(f"{subject}/models")["status"] == "queued"
    whole = client.post(f"/v1/enrolments/{part['id']}/correct", start=None)
    assert problem(client.http.post(f"{subject}/models"), 422, "unknown_word").endswith(f": '{whole['id']}'.")
