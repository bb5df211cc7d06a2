import av
import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from v2t_models.video.display import Display
from v2t_models.video.planes import grey_part, halved, planes_of

LIMITED, FULL = 1, 2


def coded(width, height, format="yuv420p", matrix=2, range=0):
    """Smooth colours, so that it does not matter how chroma is stretched, under luma that is not smooth."""
    rng = np.random.default_rng(0)
    rgb = cv2.resize(rng.uniform(70, 180, (2, 2, 3)), (width, height)) + rng.uniform(
        -30, 30, (height, width, 1)
    )
    picture = av.VideoFrame.from_ndarray(rgb.astype(np.uint8), "rgb24").reformat(format=format)
    picture.colorspace, picture.color_range = matrix, range
    return picture


def plain(picture):
    return planes_of(picture, Display(picture.width, picture.height, False, 0))


def furthest(first, second):
    assert first.shape == second.shape
    return np.abs(first.astype(int) - second).max(initial=0)


@pytest.mark.parametrize("format", ["yuv420p", "yuvj420p", "yuv422p", "yuvj422p"])
@pytest.mark.parametrize("matrix", [1, 2, 5, 6])
@pytest.mark.parametrize("range", [0, LIMITED, FULL])
def test_colours_and_grey_are_ffmpegs(format, matrix, range):
    picture = coded(96, 80, format, matrix, range)
    rgb = picture.to_ndarray(format="rgb24")  # It rounds down, in steps.
    assert furthest(plain(picture)[:, :], rgb) <= 3
    assert furthest(grey_part(plain(picture)), grey_part(rgb)) <= 3


@pytest.mark.parametrize(("luma", "level"), [(0, 0), (16, 0), (126, 128), (235, 255), (255, 255)])
def test_limited_range_is_stretched_and_clipped(luma, level):
    samples = np.vstack([np.full((8, 8), luma, np.uint8), np.full((4, 8), 128, np.uint8)])
    planes = plain(av.VideoFrame.from_ndarray(samples, "yuv420p"))
    assert {*planes[:, :].ravel(), *grey_part(planes).ravel()} == {level}


@pytest.mark.parametrize(
    ("format", "matrix"), [("yuv420p10le", 1), ("yuv444p", 1), ("gray", 2), ("yuv420p", 9)]
)
def test_other_forms_are_left_to_ffmpeg(format, matrix):
    assert plain(coded(32, 32, format, matrix)) is None


@settings(derandomize=True, deadline=None)
@given(
    st.tuples(st.integers(1, 21), st.integers(1, 21)),
    st.booleans(),
    st.integers(0, 3),
    st.lists(st.integers(0, 24), min_size=4, max_size=4),
)
def test_a_window_is_that_of_the_whole_upright_picture(size, mirrored, turns, edges):
    picture, display = coded(*size), Display(*size, mirrored, turns)
    planes, whole = planes_of(picture, display), display.upright(plain(picture)[:, :])
    window = slice(*edges[:2]), slice(*edges[2:])
    assert planes.shape == whole.shape
    assert furthest(planes[window], whole[window]) == 0
    assert halved(planes)[:, :].shape == halved(whole).shape


@pytest.mark.parametrize("format", ["yuv420p", "yuv422p"])
def test_a_half_holds_the_means_of_four_pixels(format):
    planes = plain(coded(131, 97, format))
    means = planes[:96, :130].reshape(48, 2, 65, 2, 3).mean(axis=(1, 3))
    assert furthest(halved(planes[:, :]), means) <= 0.5
    assert furthest(grey_part(halved(planes)), means @ (0.299, 0.587, 0.114)) <= 1.5
    assert furthest(halved(planes)[:, :], means) <= 8  # Its chroma is half as fine again.
