import numpy as np
import pytest
from scipy.ndimage import gaussian_filter1d

from v2t_models.views.synchrony import LipHeights, offset_between


def lips(seed, start, end, rate, offset=0.0):
    heights = 20 + 10 * gaussian_filter1d(np.random.default_rng(seed).normal(size=3000), 5)
    times = np.arange(start, end, 1 / rate)
    return LipHeights(times + offset, np.interp(times, np.arange(3000) / 100, heights))


@pytest.mark.parametrize("offset", [-7.31, 0.0, 2.5])
def test_the_offset_is_found_between_cameras_of_different_rates(offset):
    found, correlation = offset_between(lips(0, 10, 20, 25), lips(0, 8, 29, 12.5, offset), -30, 30)
    assert (found, correlation) == pytest.approx((offset, 1), abs=0.03)


def test_other_speech_and_an_offset_out_of_range_do_not_correlate():
    assert offset_between(lips(0, 10, 20, 25), lips(1, 0, 30, 25), -30, 30)[1] < 0.5
    assert offset_between(lips(0, 10, 20, 25), lips(0, 0, 30, 25, 5), -2, 2)[1] < 0.5
