"""The head's angles, from the way that the generic mesh faces."""

import numpy as np

from v2t_models.arrays import Floats

_GAIN = 1.25
"""The mesh reads about four fifths of a turn or a tilt, on rendered views of real faces up to 45 degrees."""


def pose_of(facing: Floats) -> Floats:
    """(..., 3), as `Mesh.facing`, to (..., 2): yaw and pitch in degrees from looking into the camera.

    Yaw is positive towards the picture's right, and pitch upwards. `facing` points into the head.
    """
    x, y, z = np.moveaxis(facing, -1, 0)
    pose: Floats = _GAIN * np.degrees(np.stack([np.arctan2(-x, z), np.arcsin(y.clip(-1, 1))], axis=-1))
    return pose


def turn_between(first: Floats, second: Floats) -> Floats:
    """Degrees between poses, (..., 2)."""
    turn: Floats = np.linalg.norm(first - second, axis=-1)
    return turn


def facing_of(pose: Floats) -> Floats:
    """(2,) to (3,): what the mesh would read at that pose."""
    yaw, pitch = np.radians(pose) / _GAIN
    return np.array([-np.sin(yaw) * np.cos(pitch), np.sin(pitch), np.cos(yaw) * np.cos(pitch)])
