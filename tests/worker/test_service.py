"""The drawn talker, read over HTTP by a real worker. Each kind of service trains one model."""

import hashlib
import signal
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import numpy as np
import psutil
import pytest
from standardwebhooks import Webhook

from tests.support.connections import addresses_in, tracing_connections
from tests.support.deployment import deployed, embedded, v2t
from tests.support.footage import pictures_of
from tests.support.problems import problem
from tests.support.receivers import receiver
from tests.support.servers import eventually, redis_server
from v2t_cli.client import Client
from v2t_cli.trial import Trial
from v2t_models.errors import InputError
from v2t_models.evaluation.scoring import score
from v2t_models.faces.mesh import find_meshes
from v2t_models.limits import MIN_WORDS
from v2t_models.scoring import PART_SECONDS
from v2t_models.synthetic.footage import draw_frames, write_video


@pytest.fixture(scope="module", params=["embedded", "deployed"])
def service(request, tmp_path_factory):
    settings = {"home": tmp_path_factory.mktemp("home"), "sweep_seconds": 0.5, "lease_seconds": 5}
    find_meshes(np.zeros((64, 64, 3), np.uint8))  # The first use on a machine fetches the face models.
    tracer = tracing_connections(settings["home"] / "connections")
    if request.param == "embedded":
        with embedded(tracer, **settings) as service:
            yield service
    else:
        settings["database_url"] = request.getfixturevalue("postgres").new_database()
        with redis_server() as redis, deployed(tracer=tracer, broker_url=redis.url, **settings) as service:
            yield service


@pytest.fixture(scope="module")
def trial(service, drawn_corpus):
    trial = Trial(service.client, drawn_corpus, {"effort": 0.2})
    trial.enrol()
    return trial


@pytest.fixture(scope="module")
def training(service, trial, faceless_video):
    """A model whose first worker was killed, and jobs that were asked for while it trained."""
    client = service.client
    unusable = client.upload(f"/v1/subjects/{trial.subject_id}/enrolments", faceless_video, text="set blue")
    matched = {"recipe": trial.recipe, "match_clip_id": trial.upload(trial.corpus.test[1].path)}
    model_id = client.post(f"/v1/subjects/{trial.subject_id}/models", **matched)["id"]
    early_id = ask(trial, model_id, trial.corpus.test[0].path)
    wall = [{"clip_id": trial.upload(faceless_video)}]
    search_id = client.post("/v1/searches", model_id=model_id, targets=wall, keywords=["purple"])["id"]
    await_progress(client, model_id)
    kill_worker(service)
    model = client.result(f"/v1/models/{model_id}")
    return SimpleNamespace(model=model, early_id=early_id, search_id=search_id, unusable=unusable)


@pytest.fixture(scope="module")
def readings(trial, training):
    return trial.read(training.model["id"], [clip.path for clip in trial.corpus.test])


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    """A clip, and the true times of its words."""
    footage = draw_frames(["fetch", "seven", "purple", "boats"], seed=1)
    path = write_video(tmp_path_factory.mktemp("planted") / "planted.mp4", footage.frames)
    return SimpleNamespace(path=path, words={each.word: each for each in footage.words})


def stored_files(service, trial):
    return set(Path(service.env["V2T_HOME"], "files", trial.case_id).iterdir())


def sure_hits(search):
    return [hit for hit in search["hits"] if hit["confidence"] >= 0.5]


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
        workers = psutil.Process(service.processes["serve"].pid).children()
        (worker,) = (each for each in workers if "training" in each.cmdline())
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
        assert reading["basis"]["kind"] == "simulated"
        assert reading["conditions"]["pictures_per_second"] == pytest.approx(25, abs=2)
        assert reading["n_best"][0]["sentences"]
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
    assert reading["reason"]["remedy"]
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
    with pytest.raises(InputError, match=clip_id) as refusal:
        trial.search(model_id, [readings[0]["clip_id"], clip_id], ["purple"])
    assert refusal.value.code == "face_not_chosen"

    faces = sorted(client.result(f"/v1/clips/{clip_id}/faces")["items"], key=lambda face: face["box"][0])
    said = [clip.words for clip in trial.corpus.test[:2]]
    for face, own, other in zip(faces, said, said[::-1], strict=True):
        job_id = trial.start_reading(model_id, clip_id, face["id"])
        read = [tuple(client.result(f"/v1/transcriptions/{job_id}")["text"].split())]
        assert score([own], read).error_rate < score([other], read).error_rate

    thumbnail = client.http.get(faces[0]["thumbnail_url"])
    assert (thumbnail.headers["content-type"], thumbnail.content[:2]) == ("image/jpeg", b"\xff\xd8")
    assert (faces[0]["readable"], abs(faces[0]["pose"]["yaw"]) < 15) == (True, True)
    box = client.post(f"/v1/clips/{clip_id}/surveys", box=faces[1]["box"], start=0.2)
    (drawn,) = client.result(f"/v1/surveys/{box['id']}")["items"]
    job_id = trial.start_reading(model_id, clip_id, drawn["id"])
    assert [tuple(client.result(f"/v1/transcriptions/{job_id}")["text"].split())] == read
    both = {"clip_id": clip_id, "model_id": model_id, "face_ids": [faces[0]["id"], drawn["id"]]}
    problem(client.http.post("/v1/transcriptions", json=both), 422, "faces_overlap")

    elsewhere = {"clip_id": readings[0]["clip_id"], "model_id": model_id, "face_id": faces[0]["id"]}
    problem(client.http.post("/v1/transcriptions", json=elsewhere), 422, "unknown_face")


def test_a_clip_of_several_parts_is_read_as_one(trial, training, planted, tmp_path):
    """The sentence lies across the join of the first two parts, and is said again in the third."""
    pictures, starts = pictures_of(planted.path), (0, PART_SECONDS - 1, 2 * PART_SECONDS + 40)
    path = write_video(
        tmp_path / "motion.mkv",
        pictures * 3,
        numbers=[25 * start + n for start in starts for n in range(len(pictures))],
    )
    client, clip_id = trial.client, trial.upload(path)
    job = f"/v1/transcriptions/{trial.start_reading(training.model['id'], clip_id)}"
    words = client.result(job)["words"]
    assert [word["word"] for word in words] == list(planted.words) * 3
    for place, word in enumerate(words):
        said, (turn, _) = planted.words[word["word"]], divmod(place, len(planted.words))
        assert word["start"] == pytest.approx(starts[turn] + said.start, abs=0.15)
        assert word["first_frame"] == pytest.approx(turn * len(pictures) + 25 * said.start, abs=4)
    assert [gap["reason"] for gap in client.get(job)["gaps"]] == ["no_pictures"] * 2
    whole, late = (client.get(f"{job}/lattice", level="word", start=start) for start in (0, starts[2]))
    assert [node["id"] for node in whole["nodes"]] == list(range(len(whole["nodes"])))
    assert whole["arcs"][-len(late["arcs"]) :] == late["arcs"] != whole["arcs"]
    request = {"clip_id": clip_id, "model_id": training.model["id"], "grammar": trial.corpus.grammar}
    stretch = client.post("/v1/transcriptions", **request, start=100, end=200)
    middle = client.result(f"/v1/transcriptions/{stretch['id']}")
    assert [word["start"] for word in middle["words"]] == [word["start"] for word in words[4:8]]


def test_the_sheet_tells_how_keywords_would_fare(trial, training):
    path = f"/v1/models/{training.model['id']}"
    sheet = trial.client.get(f"{path}/validation-sheet")
    assert sheet == training.model["manifest"]["validation"]
    assert sheet["rows"][0]["word_error_rate"] < 0.5
    (purple,) = trial.client.post(f"{path}/keywords", keywords=["Purple"])["items"]
    assert purple["spottability"]["examples"] == sheet["word_examples"]["purple"] > 0


def test_a_search_finds_planted_words_at_their_times(trial, training, planted):
    clip_id = trial.upload(planted.path)
    search = trial.search(training.model["id"], [clip_id, clip_id], ["Purple!", "7", "watch"])
    found = {hit["keyword"]: hit for hit in sure_hits(search)}
    assert (sorted(found), len(sure_hits(search))) == (["7", "Purple!"], 2)
    for keyword, said in (("Purple!", planted.words["purple"]), ("7", planted.words["seven"])):
        hit = found[keyword]
        assert (hit["start"], hit["end"]) == pytest.approx((said.start, said.end), abs=0.15)
        assert (hit["clip_id"], hit["likelihood_ratio"] > 1) == (clip_id, True)
    first, second = search["coverage"]
    assert first == second
    assert first["seconds_searched"] == pytest.approx(first["end"], abs=0.1)
    assert all(each["spottability"]["rating"] for each in search["keyword_details"])


def test_later_jobs_make_no_new_scores_and_do_not_open_the_video(service, trial, training, planted):
    model_id, before = training.model["id"], stored_files(service, trial)
    clip_id = trial.upload(planted.path)
    (video,) = stored_files(service, trial) - before
    first = trial.search(model_id, [clip_id], ["purple"])
    video.unlink()
    (scores,) = stored_files(service, trial) - before

    assert trial.search(model_id, [clip_id], ["purple"])["hits"] == first["hits"] != []
    assert (
        "purple"
        in trial.client.result(f"/v1/transcriptions/{trial.start_reading(model_id, clip_id)}")["text"]
    )
    assert stored_files(service, trial) - before == {scores}


def test_a_search_keeps_to_its_stretch(trial, training, planted):
    client, clip_id, cut = trial.client, trial.upload(planted.path), planted.words["purple"].start

    def search(**times):
        request = {"targets": [{"clip_id": clip_id, **times}], "keywords": ["fetch", "boats"]}
        job = client.post("/v1/searches", model_id=training.model["id"], **request)
        return client.result(f"/v1/searches/{job['id']}")

    late = search(start=cut, end=1e308)
    assert [hit["keyword"] for hit in sure_hits(late)] == ["boats"]
    assert late["coverage"][0]["end"] == pytest.approx(
        client.get(f"/v1/clips/{clip_id}")["duration"], abs=0.1
    )
    with pytest.raises(InputError, match=clip_id) as refusal:
        search(start=60)
    assert refusal.value.code == "bad_range"


def test_searches_that_find_nothing_are_listed_and_rule_nothing_out(trial, training, planted):
    unread = trial.client.result(f"/v1/searches/{training.search_id}")
    (coverage,) = unread["coverage"]
    assert (unread["attempts"], coverage["seconds_searched"], coverage["reason"]["code"]) == (1, 0, "no_face")
    unsaid = trial.search(training.model["id"], [trial.upload(planted.path)], ["watch"], min_confidence=0.5)
    listed = {each["id"]: each for each in trial.client.get(f"/v1/cases/{trial.case_id}/searches")["items"]}
    for search in (unread, unsaid):
        assert (search["hits"], listed[search["id"]]["hit_count"]) == ([], 0)
        assert "does not show" in listed[search["id"]]["note"]


def test_a_comparison_supports_what_was_said(trial, training, planted):
    phrases = ["two white", "7 purple"]
    request = {"clip_id": trial.upload(planted.path), "model_id": training.model["id"], "phrases": phrases}
    result = trial.client.result(f"/v1/comparisons/{trial.client.post('/v1/comparisons', **request)['id']}")
    assert (result["outcome"], result["supported"]) == ("supports", "7 purple")
    assert result["candidates"][0]["start"] == pytest.approx(planted.words["seven"].start, abs=0.15)
    (ratio,) = result["ratios"]
    assert (ratio["phrase"], ratio["against"], ratio["likelihood_ratio"] > 10) == (*phrases[::-1], True)
    assert result["coverage"]["seconds_searched"] > 0


def test_known_words_from_the_camera_become_the_basis(trial, training, planted, tmp_path):
    client, model_id, known = trial.client, training.model["id"], []
    for n, take in enumerate(trial.corpus.train[: MIN_WORDS // 4 + 2]):
        video = write_video(tmp_path / f"{n}.mp4", draw_frames(take.words, seed=(2, n)).frames)
        known.append({"clip_id": trial.upload(video), "text": " ".join(take.words)})
    validation_id = client.post(f"/v1/models/{model_id}/validations", camera="Till", clips=known)["id"]
    reader, clip_id = {"model_id": model_id, "validation_id": validation_id}, trial.upload(planted.path)
    reading = client.post("/v1/transcriptions", clip_id=clip_id, grammar=trial.corpus.grammar, **reader)
    comparison = client.post("/v1/comparisons", clip_id=clip_id, phrases=["purple", "white"], **reader)
    search = trial.search(model_id, [clip_id], ["purple"], validation_id=validation_id)

    row = client.result(f"/v1/validations/{validation_id}")["row"]
    assert (row["simulated"], row["takes"], row["words"]) == (False, len(known), 4 * len(known))
    assert row["word_error_rate"] < 0.5
    for result in (
        client.result(f"/v1/transcriptions/{reading['id']}"),
        client.result(f"/v1/comparisons/{comparison['id']}")["coverage"],
        search["coverage"][0],
    ):
        assert result["basis"]["kind"] == "camera"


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


def test_training_and_reading_open_no_outside_connection(service, training, readings):
    """It covers every job above, in every process and native library."""
    own = (urlsplit(url) for name in ("DATABASE", "BROKER") if (url := service.env[f"V2T_{name}_URL"]))
    assert addresses_in(Path(service.env["V2T_HOME"], "connections")) == {
        (url.hostname, url.port) for url in own
    }


def test_a_webhook_hears_of_a_job(service, faceless_video):
    key = v2t("keys", "create", "--name", "chief", "--role", "admin", env=service.env).stdout.strip()
    admin, path = Client(str(service.client.http.base_url), key), service.survey_path(faceless_video)
    case_id = admin.get(path.removesuffix("/faces"))["case_id"]
    with receiver() as site:
        secret = admin.post("/v1/webhooks", url=site.url, case_id=case_id)["secret"]
        job = service.client.result(path)
        request = eventually(lambda: site.requests)[0]
    assert Webhook(secret).verify(request.body, dict(request.headers))["data"]["id"] == job["id"]
