import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from v2t_models.features.repeats import distinct_pictures, picture_rates


def found(changes, speech=True):
    """In speech, the lips move as much as the picture changes."""
    changes = np.array([np.inf, *changes[1:]])
    return distinct_pictures(changes, np.cumsum(np.nan_to_num(changes, posinf=0))[:, None] * speech)


@pytest.mark.parametrize("rate", [3, 8, 12.5, 15])
def test_planted_repeats_are_found(rate):
    rng, fresh = np.random.default_rng(0), np.diff(np.floor(np.arange(100) * rate / 25), prepend=-1) > 0
    changes = np.where(fresh, rng.uniform(0.3, 0.6, 100), rng.uniform(0, 0.04, 100))
    np.testing.assert_array_equal(found(changes), fresh)


def test_a_pause_takes_the_cadence_of_the_speech():
    assert found([0] * 100 + [0.3] * 20 + [0] * 100).all()
    assert found([0] * 100 + [0.3, 0] * 10 + [0] * 100).mean() == pytest.approx(0.5, abs=0.01)


def test_key_frames_of_a_still_face_are_not_a_slow_recorder():
    assert found(([0.3] + [0] * 11) * 20, speech=False).all()


def test_a_recorder_that_slows_down_is_slow_only_from_then():
    distinct = found([0.3] * 60 + ([0] * 7 + [0.5]) * 6)
    assert distinct[:60].all()
    assert distinct[68:].sum() == 5


def test_one_dropped_stretch_is_not_a_low_rate():
    assert picture_rates(np.delete(np.arange(50), range(20, 28)) / 25) == pytest.approx(25)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([0, 0, 0, 0.05, 0.5, np.inf]), min_size=1, max_size=80))
def test_the_first_frame_and_frames_of_unknown_change_are_kept(changes):
    distinct = found(changes)
    assert distinct[0]
    assert distinct[np.isinf(changes)].all()
