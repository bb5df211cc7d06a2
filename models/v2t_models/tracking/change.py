"""How much the file's own pixels change from one frame to the next.

Views cannot show it: each is resampled at a slightly different place, so even a repeated picture changes.
"""

import math

import cv2

from v2t_models.arrays import Image
from v2t_models.geometry import scale_of
from v2t_models.tracking.landmarks import LIP_TOP, FaceView

_CELLS = 14
_CELL = 3.4
"""Pixels of the view. Averaging over cells leaves movement, and takes out most of an encoder's flicker."""
_LEAST_CONTRAST = 4.0
"""Grey levels."""


def mouth_change(before: Image, after: Image, view: FaceView) -> float:
    """The root mean square difference of two frames around the mouth, as a share of the contrast there."""
    x, y = (view.to_frame @ (*view.shape[LIP_TOP].tolist(), 1.0)).tolist()
    side = _CELLS * max(round(_CELL * scale_of(view.to_frame)), 1)
    if side > min(after.shape[:2]):
        return math.inf
    left = min(max(int(x - side / 2), 0), after.shape[1] - side)
    top = min(max(int(y - side / 2), 0), after.shape[0] - side)
    old, new = (_cells(rgb[top : top + side, left : left + side]) for rgb in (before, after))
    return cv2.norm(old, new) / _CELLS / max(cv2.meanStdDev(new)[1].item(), _LEAST_CONTRAST)


def _cells(rgb: Image) -> Image:
    return cv2.resize(cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY), (_CELLS, _CELLS), interpolation=cv2.INTER_AREA)
