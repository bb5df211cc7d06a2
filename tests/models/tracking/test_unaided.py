"""Training and reading with no generic model, on the drawn talker in negative, which the detector misses."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.support.footage import pictures_of
from tests.support.marking import points_on, right_side_only
from tests.support.scenes import frames_of, pasted, stranger
from v2t_models.enrolment_sample import sample_enrolment
from v2t_models.errors import InputError
from v2t_models.faces.mesh import find_meshes
from v2t_models.features.face_model import train_face_model
from v2t_models.features.observation import observe
from v2t_models.language.jsgf import parse_jsgf
from v2t_models.language.script import plain_script
from v2t_models.model_file import load_model, save_model
from v2t_models.progress import unreported
from v2t_models.reading import read
from v2t_models.recipe import RECIPES, Recipe
from v2t_models.results import FaceTrack, Sighting
from v2t_models.segmentation.cutting import takes_of
from v2t_models.synthetic.corpus import GRAMMAR
from v2t_models.synthetic.footage import write_video
from v2t_models.tracking.follow import follow
from v2t_models.tracking.landmarks import LIP_BOTTOM, LIP_TOP
from v2t_models.tracking.layout import PLACES
from v2t_models.tracking.marked_frames import marked_frames, must_go_unaided, unaided_key_frames
from v2t_models.tracking.marks import checked_points
from v2t_models.tracking.points import Marks
from v2t_models.training import Recording, train
from v2t_models.video.source import Video

OPERATOR = replace(RECIPES["phones"], landmarks="operator")


def negative(pictures):
    return 255 - np.asarray(pictures)


def halved(pictures):
    """Only the right of the face, against a wall: the outline and the hidden points of a profile."""
    halves = np.array(pictures)
    for picture in halves:
        points = np.array(points_on(picture))
        (x, y), (across, down) = points[PLACES["nose tip"]], np.subtract(*points[[1, 0]])
        rows, columns = np.indices(picture.shape[:2])
        picture[(columns - x) * across + (rows - y) * down > 5 * np.hypot(across, down)] = 60
    return halves


def enrolment(folder, clips, altered, frames, given=list):
    recordings = []
    for clip in clips:
        pictures, path = pictures_of(clip.path), folder / clip.path.name
        write_video(path, altered(pictures))
        marks = tuple(
            Marks(f"{clip.name}/{frame}", frame, checked_points(given(points_on(pictures[frame])), 320, 240))
            for frame in frames
        )
        recordings.append(Recording(Video(path), plain_script(clip.words), clip.name, marks=marks))
    return recordings


def forbid_networks(patch):
    def run_network(*_):
        raise AssertionError("A generic network was run.")

    for module in ("network", "detector", "mesh"):
        patch.setattr(f"v2t_models.faces.{module}.run_network", run_network)


@pytest.fixture(scope="module")
def recordings(tmp_path_factory, drawn_corpus):
    return enrolment(tmp_path_factory.mktemp("negative"), drawn_corpus.train[:20], negative, (20,))


@pytest.fixture(scope="module")
def model(recordings, tmp_path_factory):
    path = tmp_path_factory.mktemp("unaided") / "model"
    with pytest.MonkeyPatch.context() as patch:
        forbid_networks(patch)
        save_model(train(recordings, OPERATOR), path)
    return load_model(path)


@pytest.fixture
def followed(model, monkeypatch):
    forbid_networks(monkeypatch)
    return lambda pictures, *chosen: list(follow(model.face.tracker, frames_of(pictures), chosen))


def lip_errors(tracked, lips):
    found = np.array([frame.view.frame_shape[[LIP_TOP, LIP_BOTTOM]] for frame in tracked])
    return np.linalg.norm(found - lips[:, [2, 5]], axis=-1)


def test_a_face_that_the_detector_misses_is_learned_and_read(model, footage, monkeypatch, tmp_path):
    assert not any(find_meshes(rgb) for rgb in negative(footage.frames[::10]))
    forbid_networks(monkeypatch)
    write_video(tmp_path / "clip.mp4", negative(footage.frames))
    assert read(model, Video(tmp_path / "clip.mp4"), parse_jsgf(GRAMMAR)).text == "show two purple boats"
    assert len(model.provenance.key_frames) == 20
    assert not model.provenance.generic_model


def test_the_face_is_found_again_at_another_size_and_place(followed, footage):
    pictures, lips = negative(footage.frames[:38]), footage.lips[:38].copy()
    pictures[20:] = [pasted((320, 240), (rgb, 150, 100, 0.5)) for rgb in pictures[20:]]
    lips[20:] = lips[20:] / 2 + (150, 100)
    pictures[5:8] = 128
    tracked = followed(pictures)
    assert [number for number, frame in enumerate(tracked) if not frame.view] == [5, 6, 7]
    assert lip_errors(tracked[8:], lips[8:]).max() < 4


def test_nothing_is_followed_where_there_is_no_face(followed, footage):
    noise = np.random.default_rng(0).random((240, 320, 3), np.float32)
    clutter = [
        cv2.normalize(cv2.GaussianBlur(noise, (0, 0), blur), None, 0, 255, 32, 0) for blur in (2, 4, 8)
    ]
    for picture in (*clutter, negative(footage.frames[0, ::-1])):
        assert not any(frame.view or frame.glimpse or frame.crowded for frame in followed([picture]))


def test_a_bystander_makes_a_crowd_unless_a_box_chooses(followed, footage):
    own, other = negative(footage.frames[:26]), negative(stranger(footage.frames[:26]))
    scenes = [
        pasted((560, 240), (mine, 0, 0, 1), (theirs, 330, 30, 0.7))
        for mine, theirs in zip(own, other, strict=True)
    ]
    arrival = followed([pasted((560, 240), (rgb, 0, 0, 1)) for rgb in own[:13]] + scenes[13:])
    assert all(frame.view for frame in arrival[:13])
    assert all(frame.crowded and not frame.view for frame in arrival[13:])
    box = 105, 65, 110, 125
    chosen = followed(scenes, FaceTrack(box, 0, 1, 12, (Sighting(0, box), Sighting(1, box))))
    assert lip_errors(chosen, footage.lips[:26]).max() < 4


def test_a_face_with_one_side_hidden_is_learned_and_followed(drawn_corpus, footage, monkeypatch, tmp_path):
    takes, _ = takes_of(
        enrolment(tmp_path, drawn_corpus.train[:2], halved, range(6, 42, 6), right_side_only), None
    )
    pictures = halved(footage.frames[:38])
    forbid_networks(monkeypatch)
    sample = sample_enrolment(takes, replace(OPERATOR, tracker="aam"), unreported)
    face = train_face_model(sample.views, 0, unreported, sample.tracker)
    tracked = list(follow(face.tracker, frames_of(pictures)))
    assert lip_errors(tracked, footage.lips[:38]).mean() < 2
    assert observe(face, tracked).timeline.seen.all()


def test_by_default_marks_replace_the_generic_model_only_where_it_fails(recordings, drawn_corpus, tmp_path):
    assert must_go_unaided(marked_frames(takes_of(recordings[:10], None)[0]), Recipe())
    takes, _ = takes_of(enrolment(tmp_path, drawn_corpus.train[:1], list, (3, 20)), None)
    sample = sample_enrolment(takes, Recipe(tracker="generic"), unreported)
    assert not must_go_unaided(marked_frames(takes), Recipe())
    assert sample.key_frames == ("train-000/3", "train-000/20")
    assert len(sample.views) == len(takes[0].recording.video.index.times) - 2


@pytest.mark.parametrize("recipe", [OPERATOR, Recipe(listen=False)])
def test_too_few_key_frames_are_refused(recordings, recipe):
    with pytest.raises(InputError, match="at least 10 frames, and there are 8") as raised:
        train(recordings[:8], recipe)
    assert raised.value.code == "too_few_key_frames"


def test_a_key_frame_of_another_view_is_named(recordings):
    marked = marked_frames(takes_of(recordings, None)[0])
    odd = replace(marked[3].marks, points=tuple(right_side_only(marked[3].marks.points)))
    with pytest.raises(InputError, match="train-003/20"):
        unaided_key_frames([*marked[:3], replace(marked[3], marks=odd), *marked[4:]], 0)
