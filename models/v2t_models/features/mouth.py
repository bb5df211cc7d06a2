"""The mouth as a small upright picture. Unlike the AAM's texture, it needs no exact contour."""

import cv2
import numpy as np

from v2t_models.arrays import Floats, Image
from v2t_models.geometry import fit_similarity
from v2t_models.tracking.landmarks import MOUTH_ANCHOR, RIGID, FaceView

MOUTH_SIZE = 52, 40
"""(width, height), pixels of the view."""
_ANCHOR = np.array([25.5, 9.5])


def mouth_picture(view: FaceView, upright: Floats) -> Image:
    """Grey bytes. `upright` is the person's mean shape, which sets the roll and the size."""
    to_view = fit_similarity(upright[RIGID], view.shape[RIGID])
    to_view[:, 2] = view.shape[MOUTH_ANCHOR].mean(axis=0) - to_view[:, :2] @ _ANCHOR
    return cv2.warpAffine(view.picture, to_view, MOUTH_SIZE, flags=cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP)


def standardised(mouths: Image) -> Floats:
    """(pictures, pixels), each picture with no brightness or contrast of its own."""
    pixels = mouths.reshape(len(mouths), -1).astype(np.float32)
    pixels -= pixels.mean(axis=1, keepdims=True)
    pixels /= np.sqrt(np.square(pixels).mean(axis=1, keepdims=True) + 1)
    return pixels
