"""The papers' methods, asked for over HTTP: a named recipe, a second camera, and the boosted classifier."""

import pytest

from tests.support.deployment import embedded
from tests.support.footage import pictures_of
from v2t_cli.trial import Trial
from v2t_models.synthetic.footage import draw_frames, write_video
from v2t_models.video.frames import Frame
from v2t_models.views.rendering import Viewpoint, rendered_frames

SAID = "fetch seven purple boats"


def turned(pictures):
    frames = (Frame(number / 25, rgb) for number, rgb in enumerate(pictures))
    return [frame.rgb for frame in rendered_frames(frames, Viewpoint(33, 0))]


@pytest.fixture(scope="module")
def trial(drawn_corpus, tmp_path_factory):
    with embedded(home=tmp_path_factory.mktemp("home")) as service:
        trial = Trial(service.client, drawn_corpus)
        trial.enrol()
        yield trial


@pytest.fixture(scope="module")
def model(trial, tmp_path_factory):
    folder, subject = tmp_path_factory.mktemp("pairs"), f"/v1/subjects/{trial.subject_id}"
    enrolments = trial.client.get(f"{subject}/enrolments", limit=8)["items"]
    clips = (write_video(folder / "side.mp4", turned(pictures_of(take.path))) for take in trial.corpus.train)
    pairs = [
        {"enrolment_id": each["id"], "clip_id": trial.upload(clip)}
        for each, clip in zip(enrolments, clips, strict=False)
    ]
    job = trial.client.post(f"{subject}/models", recipe="bowden-2012", pairs=pairs)
    return trial.client.result(f"/v1/models/{job['id']}")


@pytest.fixture(scope="module")
def footage():
    return draw_frames(SAID.split(), seed=1)


def test_a_papers_recipe_reads_the_front_and_a_paired_side(trial, model, footage, tmp_path):
    assert (len(model["manifest"]["sweep"]), len(model["manifest"]["paired_views"])) == (24, 1)
    videos = (
        write_video(tmp_path / "front.mp4", footage.frames),
        write_video(tmp_path / "side.mp4", turned(footage.frames)),
    )
    front, side = trial.read(model["id"], videos)
    assert (front["text"], front["basis"]["kind"]) == (SAID, "simulated")
    assert (side["text"], side["basis"]["kind"]) == (SAID, "none")
    assert [each["source"] for each in side["conditions"]["mappings"]] == ["paired"]


def test_the_boosted_classifier_finds_a_word_at_its_time(trial, model, footage, tmp_path):
    clip_id = trial.upload(write_video(tmp_path / "front.mp4", footage.frames))
    search = trial.search(model["id"], [clip_id], ["purple", "white"], method="boosted")
    best, said = search["hits"][0], footage.words[2]
    assert (search["method"], best["keyword"]) == ("boosted", "purple")
    assert (best["start"], best["end"]) == pytest.approx((said.start, said.end), abs=0.2)
