from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from v2t_models.video.clock import timed

_ = None


def periods(stamps):
    """The stamps and the answer both count 25ths of a second."""
    seconds = [None if stamp is None else 7 + stamp / 25 for stamp in stamps]
    return [25 * time for time, _item in timed(seconds, lambda stamp: stamp, 0.04)]


@pytest.mark.parametrize(
    "stamps",
    [
        pytest.param([0, 1, _, 3, 9, 5, _, 7], id="one is late"),
        pytest.param([0, 1, 2, -50, 4, 5, 6, 7], id="one is early"),
        pytest.param([0, 1, 1, 3, 4, 5, 6, 7], id="one repeats the last"),
        pytest.param([0, 2, 2, 3, 4, 5, 6, 7], id="one repeats the next"),
        pytest.param([0, _, 6, _, _, 5, _, 7], id="one is late among few"),
        pytest.param([0, _, _, 2, _, _, 6, 7], id="one is early among few"),
        pytest.param([0, 0, 0, 0, 0, 0, 0, 0], id="all are the same"),
        pytest.param([0, 0, 0, 3, 3, 3, 6, 6], id="the clock is coarse"),
        pytest.param([_, _, _, 0, 1, _, _, _], id="the first have none"),
    ],
)
def test_stray_stamps_do_not_move_the_rest(stamps):
    assert periods(stamps) == pytest.approx(range(8))


@pytest.mark.parametrize(
    ("stamps", "expected"),
    [([0, 1, 1.2, 1.4, 90, 91], [0, 1, 1.2, 1.4, 90, 91]), ([0, _, 90, _, 92, _], [0, 1, 90, 91, 92, 93])],
)
def test_true_pauses_and_bursts_are_kept(stamps, expected):
    assert periods(stamps) == pytest.approx(expected)


def test_times_are_true_again_after_damage_shuffles_pictures():
    assert periods([0, 1, 11, 2, 12, 3, 13, 14])[-2:] == pytest.approx([13, 14])


@given(st.lists(st.none() | st.integers(-20, 20) | st.integers(-(10**6), 10**6), max_size=60))
def test_every_picture_gets_a_time_that_rises_from_zero(stamps):
    times = periods(stamps)
    assert len(times) == len(stamps)
    assert times[:1] in ([], [0])
    assert all(later - earlier > 0.2 for earlier, later in pairwise(times))
