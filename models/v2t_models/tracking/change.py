"""How much the file's own pixels change from one frame to the next.

Views cannot show it: each is resampled at a slightly different place, so even a repeated picture changes.
"""

import math

import numpy as np

from v2t_models.arrays import Floats, Image, Picture
from v2t_models.geometry import scale_of
from v2t_models.kernel import kernel
from v2t_models.tracking.landmarks import LIP_TOP, FaceView
from v2t_models.video.planes import grey_part

_CELLS = 14
_CELL = 3.4
"""Pixels of the view. Averaging over cells leaves movement, and takes out most of an encoder's flicker."""
_LEAST_CONTRAST = 4.0
"""Grey levels."""


def mouth_change(before: Picture, after: Picture, view: FaceView) -> float:
    """The root mean square difference of two frames around the mouth, as a share of the contrast there."""
    x, y = view.frame_shape[LIP_TOP].tolist()
    side = _CELLS * max(round(_CELL * scale_of(view.to_frame)), 1)
    height, width = after.shape[:2]
    if side > min(height, width):
        return math.inf
    left, top = min(max(int(x - side / 2), 0), width - side), min(max(int(y - side / 2), 0), height - side)
    window = np.s_[top : top + side, left : left + side]
    return _change(grey_part(before, *window), grey_part(after, *window))


@kernel
def _change(before: Image, after: Image) -> float:
    old, new = _cells(before), _cells(after)
    return float(np.sqrt(np.square(new - old).mean()) / max(new.std(), _LEAST_CONTRAST))


@kernel
def _cells(grey: Image) -> Floats:
    """Their means, in whole grey levels."""
    side, sums = len(grey) // _CELLS, np.zeros((_CELLS, len(grey)), np.int32)
    for row in range(len(grey)):
        line = sums[row // side]
        for column in range(len(grey)):
            line[column] += grey[row, column]
    return np.array([np.rint(cell.sum() / side**2) for cell in sums.reshape(-1, side)])
