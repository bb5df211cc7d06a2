import cv2
import numpy as np
import pytest
from scipy.interpolate import RBFInterpolator

from tests.support.marking import PLAIN_SHAPE
from v2t_models.fitting.face_aam import train_face_aam, train_sub_model
from v2t_models.geometry import similarity, transformed
from v2t_models.tracking.landmarks import SUB_MODELS, TRACKED, VIEW_SIZE
from v2t_models.tracking.tracker import pyramid_of

GRID = np.stack(np.meshgrid(*map(np.arange, VIEW_SIZE)), axis=-1).astype(np.float32)
NOISE = np.random.default_rng(0).normal(0, 1, (2, *GRID.shape[:2]))
SKIN, BLOTCHES = (128 + sum(9 * s * cv2.GaussianBlur(each * 8, (0, 0), s) for s in (2, 6)) for each in NOISE)
JAW = np.outer(np.clip((PLAIN_SHAPE[:, 1] - 85) / 15, 0, 1), (0, 1))
SMILE = np.outer((PLAIN_SHAPE[:, 0] - 72) / 20 * np.exp(-(((PLAIN_SHAPE[:, 1] - 93) / 15) ** 2)), (1, 0))


def planted(jaw=0.0, smile=0.0, blotches=0.0, scale=1.0, angle=0.0, shift=(0, 0)):
    """A pattern under a smooth warp with known parameters, and where its landmarks went."""
    centre = PLAIN_SHAPE.mean(axis=0)
    pose = similarity(scale, angle, centre, centre + shift)
    shape = transformed(pose, PLAIN_SHAPE + jaw * JAW + smile * SMILE)
    coarse = RBFInterpolator(shape, PLAIN_SHAPE - shape)(GRID[2::4, 2::4].reshape(-1, 2) - 0.5)
    sources = GRID + cv2.resize(coarse.reshape(40, 36, 2).astype(np.float32), VIEW_SIZE)
    picture = cv2.remap(SKIN + blotches * (BLOTCHES - 128), sources, None, cv2.INTER_LINEAR)
    return pyramid_of(((picture - 128) / 6 + 128).clip(0, 255).astype(np.uint8)), shape


@pytest.fixture(scope="module")
def examples():
    draws = np.random.default_rng(1).normal(0, (2.5, 1.5, 0.3), (40, 3))
    pyramids, shapes = zip(*(planted(*draw) for draw in draws), strict=True)
    return pyramids, np.array(shapes)


@pytest.fixture(scope="module")
def aam(examples):
    return train_face_aam(*examples)


def error(found, truth):
    return np.linalg.norm(found - truth, axis=1).max()


@pytest.mark.parametrize(
    "known",
    [
        {"shift": (5, -4)},
        {"scale": 1.08, "angle": -0.1},
        {"jaw": 4, "smile": -2},
        {"jaw": -2, "smile": 2, "blotches": 0.6, "scale": 0.95, "angle": 0.06, "shift": (-3, 3)},
    ],
)
def test_known_parameters_are_recovered_from_the_mean_shape(aam, known):
    pyramid, truth = planted(**known)
    assert error(PLAIN_SHAPE, truth) > 4
    assert error(aam.fit(pyramid, PLAIN_SHAPE[:TRACKED]), truth) < 0.5


@pytest.mark.parametrize("name", SUB_MODELS)
def test_each_sub_model_fits_its_own_part(examples, name):
    pyramid, truth = planted(jaw=1, shift=(1, -1))
    part = SUB_MODELS[name]
    assert error(train_sub_model(name, *examples).fit(pyramid, PLAIN_SHAPE[part]), truth[part]) < 0.4


def test_the_sub_models_cover_the_face():
    assert set(np.concatenate(list(SUB_MODELS.values()))) == set(range(len(PLAIN_SHAPE)))


def test_the_surround_follows_from_the_tracked_landmarks(aam):
    _, truth = planted(jaw=3, scale=1.5, angle=0.7)
    assert error(aam.completed(truth[:TRACKED]), truth) < 0.3


def test_a_blank_picture_or_one_far_away_gives_finite_landmarks(aam):
    blank = pyramid_of(np.full(VIEW_SIZE[::-1], 90, np.uint8))
    assert np.isfinite([aam.fit(blank, PLAIN_SHAPE[:TRACKED] + shift) for shift in (0, -500, 500)]).all()
