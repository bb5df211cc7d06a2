"""The poses that can be read: those near the enrolment's, and those near a view's."""

import numpy as np

from v2t_models.arrays import Floats
from v2t_models.faces.pose import turn_between
from v2t_models.results import Conditions, ViewMapping

ENROLLED_REACH = 14.0
"""Degrees from the enrolled pose within which no mapping is used."""
REACH = 12.0
"""Degrees from a view's pose within which its mapping is used. The grid leaves no holes at this reach."""
GRID_STEP = 16.0
GRID = tuple(
    ViewMapping("rendered", GRID_STEP * across, GRID_STEP * up)
    for up in range(-2, 2)
    for across in range(-4, 5)
)


def pose_in(named: ViewMapping | Conditions) -> Floats:
    return np.array([named.yaw_degrees, named.pitch_degrees])


_GRID_POSES = np.array([pose_in(each) for each in GRID])


def on_grid(pose: Floats) -> bool:
    """Whether a rendered view reaches it."""
    return bool(turn_between(pose, _GRID_POSES).min() <= REACH)
