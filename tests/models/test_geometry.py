import cv2
import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from v2t_models.geometry import fit_similarity, inverted, overlap, sampled, similarity, transformed


@settings(derandomize=True, deadline=None)
@given(st.floats(0.1, 10), st.floats(-3, 3), st.integers(0, 1000))
def test_a_known_transform_is_recovered(scale, angle, seed):
    points = np.random.default_rng(seed).normal(0, 50, (6, 2))
    planted = similarity(scale, angle, points[0], points[1])
    moved = transformed(planted, points)
    np.testing.assert_allclose(moved[0], points[1], atol=1e-8)
    np.testing.assert_allclose(fit_similarity(points, moved), planted, atol=1e-7)
    np.testing.assert_allclose(transformed(inverted(planted), moved), points, atol=1e-7)


def test_shrinking_averages_fine_detail_and_keeps_positions():
    to_image = similarity(4, 0, np.zeros(2), np.array([20.0, 20.0]))
    stripes = np.tile(np.array([0, 200], np.uint8), (100, 50))
    assert np.abs(sampled(stripes, to_image, (10, 10)).astype(int) - 100).max() <= 12
    ramp = np.tile(np.arange(100, dtype=np.float32), (100, 1))
    np.testing.assert_allclose(sampled(ramp, to_image, (10, 10))[0], 20 + 4 * np.arange(10), atol=0.05)


def test_overlap():
    assert overlap((0, 0, 2, 2), (1, 0, 2, 2)) == 1 / 3
    assert overlap((0, 0, 1, 1), (5, 5, 1, 1)) == 0


@settings(derandomize=True, deadline=None)
@given(st.floats(0.2, 1.5), st.floats(-3.2, 3.2), st.integers(-60, 140), st.integers(-60, 140))
def test_sampling_a_part_gives_what_the_whole_picture_would(scale, angle, x, y):
    image = np.random.default_rng(0).random((70, 90), np.float32)
    to_image = similarity(scale, angle, np.zeros(2), np.array([x, y], float))
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    whole = cv2.warpAffine(image, to_image, (30, 20), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    np.testing.assert_allclose(sampled(image, to_image, (30, 20)), whole, atol=1e-3)
