import numpy as np
import pytest

from v2t_models.results import ViewMapping
from v2t_models.views.choice import stretches_of
from v2t_models.views.coverage import GRID, on_grid


def plan(*held, enrolled=(0, 0), views=GRID, wobble=0.0):
    """Each of `held` is seconds, and a pose or None for no face."""
    poses = np.array([pose or (np.nan, np.nan) for seconds, pose in held for _ in range(round(25 * seconds))])
    times, seen = np.arange(len(poses)) / 25, ~np.isnan(poses[:, 0])
    poses = poses + wobble * np.sin(2 * times)[:, None]
    return stretches_of(times[seen], poses[seen], (0.0, len(poses) / 25), np.array(enrolled), views)


def rendered(yaw, pitch):
    return ViewMapping("rendered", yaw, pitch)


def test_the_view_changes_where_the_head_turns():
    assert plan((4, (3, 0)), (3, (45, -2)), (2, (-30, -30)), (3, (85, 0)), (1, (0, 0))) == [
        (0, 4, "enrolled"),
        (4, 7, rendered(48, 0)),
        (7, 9, rendered(-32, -32)),
        (9, 12, "uncovered"),
        (12, 13, "enrolled"),
    ]


def test_glances_aside_need_no_view():
    glances = [each for yaw in (20, -35, 50) for each in ((3, (0, 0)), (1, (yaw, 0)))]
    assert plan(*glances) == [(0, 12, "enrolled")]


def test_a_pose_between_two_views_keeps_to_one_and_so_does_a_moment_with_no_face():
    (only,) = plan((10, (40, 0)), (2, None), (10, (40, 0)), wobble=3)
    assert only.choice in (rendered(32, 0), rendered(48, 0))


def test_real_pairs_come_before_a_nearer_rendering():
    paired = ViewMapping("paired", 39, 4)
    assert plan((3, (32, 0)), views=(*GRID, paired)) == [(0, 3, paired)]


def test_an_enrolment_from_the_side_is_its_own_view():
    assert plan((2, (35, 0)), (2, (0, 0)), enrolled=(33, 0)) == [(0, 2, "enrolled"), (2, 4, rendered(0, 0))]


@pytest.mark.parametrize(("seconds", "choice"), [(0.04, "enrolled"), (1, rendered(32, 0))])
def test_a_very_short_clip(seconds, choice):
    assert plan((seconds, (32, 0))) == [(0, seconds, choice)]


def test_the_grid_has_no_holes():
    assert all(on_grid(np.array([yaw, pitch])) for yaw in range(-72, 73, 4) for pitch in range(-40, 25, 4))
    assert not on_grid(np.array([80, 0]))
