"""The drawn talker, read over HTTP by a real worker. Each kind of service trains one model."""

import hashlib
import signal
from types import SimpleNamespace

import numpy as np
import psutil
import pytest

from tests.support.deployment import deployed, embedded
from tests.support.footage import pictures_of, write_video
from tests.support.problems import problem
from tests.support.servers import eventually, redis_server
from v2t_cli.trial import Trial
from v2t_models.errors import InputError
from v2t_models.evaluation.scoring import score


@pytest.fixture(scope="module", params=["embedded", "deployed"])
def service(request, tmp_path_factory):
    settings = {"home": tmp_path_factory.mktemp("home"), "sweep_seconds": 0.5, "lease_seconds": 5}
    if request.param == "embedded":
        with embedded(**settings) as service:
            yield service
    else:
        settings["database_url"] = request.getfixturevalue("postgres").new_database()
        with redis_server() as redis, deployed(broker_url=redis.url, **settings) as service:
            yield service


@pytest.fixture(scope="module")
def trial(service, drawn_corpus):
    trial = Trial(service.client, drawn_corpus, {"effort": 0.2})
    trial.enrol()
    return trial


@pytest.fixture(scope="module")
def training(service, trial, faceless_video):
    """A model whose first worker was killed, and a transcription that was asked for while it trained."""
    client = service.client
    unusable = client.upload(f"/v1/subjects/{trial.subject_id}/enrolments", faceless_video, text="set blue")
    matched = {"recipe": trial.recipe, "match_clip_id": trial.upload(trial.corpus.test[1].path)}
    model_id = client.post(f"/v1/subjects/{trial.subject_id}/models", **matched)["id"]
    early_id = ask(trial, model_id, trial.corpus.test[0].path)
    await_progress(client, model_id)
    kill_worker(service)
    return SimpleNamespace(
        model=client.result(f"/v1/models/{model_id}"), early_id=early_id, unusable=unusable
    )


@pytest.fixture(scope="module")
def readings(trial, training):
    return trial.read(training.model["id"], [clip.path for clip in trial.corpus.test])


def ask(trial, model_id, video):
    return trial.start_reading(model_id, trial.upload(video))


def await_progress(client, model_id):
    def has_started():
        job = client.get(f"/v1/models/{model_id}")
        return job["progress"] > 0 or job["finished_at"]

    eventually(has_started)


def kill_worker(service):
    """`v2t serve` starts another by itself. Here the test does what Compose would."""
    if "serve" in service.processes:
        (worker,) = psutil.Process(service.processes["serve"].pid).children()
        worker.send_signal(signal.SIGKILL)
    else:
        service.processes["worker"].kill()
        service.start("worker")


def test_training_outlives_its_worker(training):
    assert (training.model["status"], training.model["attempts"]) == ("succeeded", 2)


def test_a_model_says_what_it_was_made_from(trial, training):
    manifest = training.model["manifest"]
    assert [each["name"] for each in manifest["left_out"]] == [training.unusable["id"]]
    assert hashlib.sha256(trial.corpus.train[0].path.read_bytes()).hexdigest() in str(manifest["takes"])
    assert manifest["match"]["sha256"] == hashlib.sha256(trial.corpus.test[1].path.read_bytes()).hexdigest()
    assert training.model["file"]["size_bytes"] > 0


def test_the_words_are_read(trial, readings):
    assert trial.score(readings).error_rate < 0.25
    for reading in readings:
        assert (reading["outcome"], reading["reason"]) == ("read", None)
        assert reading["text"] == " ".join(word["word"] for word in reading["words"])
        times = [time for word in reading["words"] for time in (word["start"], word["end"])]
        assert times == sorted(times)
        assert all(0 <= word["confidence"] <= 1 for word in reading["words"])
    listed = trial.client.get(f"/v1/cases/{trial.case_id}/transcriptions")["items"]
    assert {each["id"]: each["text"] for each in readings}.items() <= {
        each["id"]: each["text"] for each in listed
    }.items()


def test_a_transcription_waits_for_its_model(trial, training, readings):
    early = trial.client.result(f"/v1/transcriptions/{training.early_id}")
    assert (early["attempts"], early["words"]) == (1, readings[0]["words"])


def test_both_lattices_are_stored(trial, readings):
    path = f"/v1/transcriptions/{readings[0]['id']}/lattice"
    words, visemes = trial.client.get(path, level="word"), trial.client.get(path, level="viseme")
    assert set(readings[0]["text"].split()) <= {arc["label"] for arc in words["arcs"]}
    assert visemes["arcs"] != words["arcs"]
    for lattice in (words, visemes):
        nodes = {node["id"] for node in lattice["nodes"]}
        assert lattice["arcs"]
        assert all({arc["source"], arc["target"]} <= nodes for arc in lattice["arcs"])
        assert all(0 <= arc["posterior"] <= 1 for arc in lattice["arcs"])


def test_a_clip_with_no_face_is_unreadable(trial, training, faceless_video):
    (reading,) = trial.read(training.model["id"], [faceless_video])
    assert (reading["outcome"], reading["text"], reading["words"]) == ("unreadable", "", [])
    assert reading["reason"]["code"] == "no_face"
    assert trial.client.result(f"/v1/clips/{reading['clip_id']}/faces")["items"] == []


def test_the_operator_chooses_between_two_faces(trial, training, readings, tmp_path):
    left, right = (pictures_of(clip.path) for clip in trial.corpus.test[:2])
    frames = max(len(left), len(right))
    pairs = (np.hstack([side[min(n, len(side) - 1)] for side in (left, right)]) for n in range(frames))
    client, model_id = trial.client, training.model["id"]
    clip_id = trial.upload(write_video(tmp_path / "two.mp4", pairs))
    with pytest.raises(InputError) as refusal:
        client.result(f"/v1/transcriptions/{trial.start_reading(model_id, clip_id)}")
    assert refusal.value.code == "face_not_chosen"

    faces = sorted(client.result(f"/v1/clips/{clip_id}/faces")["items"], key=lambda face: face["box"][0])
    said = [clip.words for clip in trial.corpus.test[:2]]
    for face, own, other in zip(faces, said, said[::-1], strict=True):
        job_id = trial.start_reading(model_id, clip_id, face["id"])
        read = [tuple(client.result(f"/v1/transcriptions/{job_id}")["text"].split())]
        assert score([own], read).error_rate < score([other], read).error_rate

    elsewhere = {"clip_id": readings[0]["clip_id"], "model_id": model_id, "face_id": faces[0]["id"]}
    problem(client.http.post("/v1/transcriptions", json=elsewhere), 422, "unknown_face")


def test_cancelling_training_fails_what_waited_for_it(trial, training):
    client, model_id = trial.client, trial.start_training()
    waiting_id = ask(trial, model_id, trial.corpus.test[0].path)
    await_progress(client, model_id)
    assert client.post(f"/v1/models/{model_id}/cancel")["status"] == "cancelled"
    with pytest.raises(InputError, match="cancelled") as refusal:
        client.result(f"/v1/transcriptions/{waiting_id}")
    assert refusal.value.code == "model_not_trained"
    model = client.get(f"/v1/models/{model_id}")
    assert (model["status"], model["file"], model["manifest"]) == ("cancelled", None, None)
