"""The landmarks that an operator has marked on a frame, and the checks that they must pass."""

import math
from collections.abc import Sequence

import numpy as np

from v2t_models.arrays import Flags, Floats
from v2t_models.errors import InputError
from v2t_models.geometry import inverted, transformed
from v2t_models.language.text import some_of
from v2t_models.tracking.landmarks import upright_pose
from v2t_models.tracking.layout import LAYOUT, PLACES, TWINS, filled, from_ibug, missing
from v2t_models.tracking.points import Point, Points

IBUG_POINTS = 68
_SMALLEST = 16.0
"""Pixels from brow to chin."""
_MOST_ROLL = 120.0
"""Degrees."""
_DOWN_THE_FACE = (
    "nose bridge, top",
    "nose bridge, middle",
    "nose base",
    "upper lip, top",
    "lower lip, bottom",
    "chin, bottom",
)
_CROSSING = 3.0
"""Pixels of the view by which twins may cross, as they can in a profile."""
_REACH = 160.0
"""Pixels of the view from the tip of the nose. Nothing on a face is as far."""


def shape_of(points: Points) -> Floats:
    """(landmarks, 2), with every one placed."""
    return filled(_array(points))


def checked_points(points: Sequence[Point | None], width: int, height: int) -> Points:
    """From our own layout or iBUG's, in a picture of that size."""
    if len(points) not in (len(LAYOUT), IBUG_POINTS):
        raise InputError(
            "wrong_point_count",
            f"There are {len(points)} points. Give the {len(LAYOUT)} of v2t's layout, or the "
            f"{IBUG_POINTS} of iBUG's, and keep the place of each hidden one.",
        )
    for number, point in enumerate(points, 1):
        _check_point(number, point, width, height)
    given = from_ibug(_array(points)) if len(points) == IBUG_POINTS else _array(points)
    if absent := missing(given):
        detail = f"These must be marked: {some_of(absent)}. Only one side of the face may be hidden."
        raise InputError("missing_points", detail)
    _check_order(given)
    return tuple(None if math.isnan(x) else (round(x, 3), round(y, 3)) for x, y in given.tolist())


def _array(points: Sequence[Point | None]) -> Floats:
    return np.array([point or (np.nan, np.nan) for point in points], float)


def _check_point(number: int, point: Point | None, width: int, height: int) -> None:
    if point is None:
        return
    if not all(map(math.isfinite, point)):
        detail = (
            f"Point {number} is not a number. Give a hidden one as null in JSON, or `-1 -1` in a .pts file."
        )
        raise InputError("bad_point", detail)
    if not (-1 <= point[0] <= width and -1 <= point[1] <= height):
        raise InputError(
            "point_outside_picture",
            f"Point {number} is outside the picture, which is {width} by {height} pixels as displayed. "
            "Mark the frame at that size, with x before y.",
        )


def _check_order(given: Floats) -> None:
    shape = filled(given)
    pose = upright_pose(shape)
    if np.ptp(shape, axis=0).max() < _SMALLEST:
        raise InputError("bad_landmarks", "The face is too small. Give pixels, not shares of the picture.")
    upright = transformed(inverted(pose), shape)
    heights = upright[[PLACES[name] for name in _DOWN_THE_FACE], 1]
    if not (np.diff(heights) > 0).all():
        raise _disordered(f"From brow to chin, these must come in turn: {'; '.join(_DOWN_THE_FACE)}.")
    if abs(math.degrees(math.atan2(pose[1, 0], pose[0, 0]))) > _MOST_ROLL:
        raise _disordered("The face is upside down. Count y from the top of the picture.")
    for landmark, point in zip(LAYOUT, upright, strict=True):
        if math.dist(point, upright[PLACES["nose tip"]]) > _REACH:
            raise _disordered(f"The {landmark.name} is far from the rest of the face.")
    _check_sides(upright, marked=~np.isnan(given[:, 0]))


def _check_sides(upright: Floats, marked: Flags) -> None:
    lefts = marked & marked[TWINS] & [landmark.half_width > 0 for landmark in LAYOUT]
    crossed = lefts & (upright[:, 0] < upright[TWINS, 0] - _CROSSING)
    if crossed.any():
        raise InputError(
            "mirrored_landmarks",
            f"Left and right are swapped, as at the {LAYOUT[crossed.argmax()].name}. They are the "
            "person's own, so the right eye is on the picture's left. Check too that x comes before y.",
        )


def _disordered(fault: str) -> InputError:
    return InputError("bad_landmarks", f"The points are not in the layout's order. {fault}")
