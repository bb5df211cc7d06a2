"""The mouth as a small upright picture. Unlike the AAM's texture, it needs no exact contour."""

import cv2
import numpy as np

from v2t_models.arrays import Floats, Image
from v2t_models.geometry import centroid
from v2t_models.kernel import kernel
from v2t_models.tracking.landmarks import MOUTH_ANCHOR, FaceView, rigid_pose

MOUTH_SIZE = 52, 40
"""(width, height), pixels of the view."""
_ANCHOR = np.array([25.5, 9.5])


def mouth_picture(view: FaceView, upright: Floats) -> Image:
    """Grey bytes. `upright` is the person's mean shape, which sets the roll and the size."""
    to_view = _to_view(view.shape, upright)
    return cv2.warpAffine(view.picture, to_view, MOUTH_SIZE, flags=cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP)


@kernel
def _to_view(shape: Floats, upright: Floats) -> Floats:
    to_view = rigid_pose(upright, shape)
    to_view[:, 2] = centroid(shape[MOUTH_ANCHOR]) - to_view[:, 0] * _ANCHOR[0] - to_view[:, 1] * _ANCHOR[1]
    return to_view


def standardised(pictures: Image) -> Floats:
    """(pictures, pixels), each picture with no brightness or contrast of its own."""
    pixels = pictures.reshape(len(pictures), -1).astype(np.float32)
    pixels -= pixels.mean(axis=1, keepdims=True)
    pixels /= np.sqrt(np.vecdot(pixels, pixels)[:, None] / pixels.shape[1] + 1)
    return pixels
