from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.support.scenes import frames_of
from v2t_models.archive import load_archive, save_archive
from v2t_models.geometry import similarity, transformed
from v2t_models.tracking.follow import follow
from v2t_models.tracking.key_frames import labelled_views
from v2t_models.tracking.landmarks import LIP_BOTTOM, LIP_TOP
from v2t_models.tracking.tracker import Tracker, raw_landmarks, train_tracker

KINDS = "predictors", "aam", "refined", "generic"


@pytest.fixture(scope="module")
def views(footage):
    return labelled_views(frames_of(footage.frames), 0.07)


@pytest.fixture(scope="module")
def trackers(drawn_face, views):
    aam = train_tracker(views, 0, kind="aam")
    refined = replace(drawn_face.tracker, kind="refined", aam=aam.aam)
    generic = train_tracker(views, 0, kind="generic")
    return dict(zip(KINDS, (drawn_face.tracker, aam, refined, generic), strict=True))


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_follows_known_motion_with_no_rescue(trackers, views, footage, kind):
    centre, size = footage.lips[0, 0], footage.frames.shape[2:0:-1]
    waves = np.sin(np.arange(len(footage.frames)) / 6)
    moves = [similarity(1 + 0.1 * wave, 0.15 * wave, centre, centre + 10 * wave) for wave in waves]
    pictures = [cv2.warpAffine(rgb, move, size) for rgb, move in zip(footage.frames, moves, strict=True)]
    found = raw_landmarks(trackers[kind], pictures, views[0].frame_shape)[:, [LIP_TOP, LIP_BOTTOM]]
    truth = np.array(
        [transformed(move, lips[[2, 5]]) for move, lips in zip(moves, footage.lips, strict=True)]
    )
    assert np.linalg.norm(found - truth, axis=-1).mean() < 2
    heights = [np.linalg.norm(each[:, 1] - each[:, 0], axis=1) for each in (found, truth)]
    assert np.corrcoef(heights)[0, 1] > 0.85


@pytest.mark.parametrize("kind", KINDS)
def test_a_loss_shows_in_the_raw_landmarks_and_is_mended_in_following(trackers, views, footage, kind):
    pictures, tops = footage.frames[:26].copy(), footage.lips[:26, 2].copy()
    pictures[20:], tops[20:, 0] = np.roll(pictures[20:], -105, axis=2), tops[20:, 0] - 105
    raw = raw_landmarks(trackers[kind], pictures, views[0].frame_shape)
    assert not np.linalg.norm(raw[20, LIP_TOP] - tops[20]) < 20
    mended = [frame.view.frame_shape[LIP_TOP] for frame in follow(trackers[kind], frames_of(pictures))]
    assert np.linalg.norm(mended - tops, axis=1).max() < 5


def test_a_saved_aam_fits_the_same(trackers, views, footage, tmp_path):
    save_archive(trackers["aam"], tmp_path / "tracker")
    loaded = load_archive(Tracker, tmp_path / "tracker")
    fits = [
        raw_landmarks(each, footage.frames[:5], views[0].frame_shape) for each in (trackers["aam"], loaded)
    ]
    np.testing.assert_allclose(*fits)
