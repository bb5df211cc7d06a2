"""What the network is shown: the mouth's pictures, freed of lighting, and the AAM's parameters."""

from dataclasses import dataclass

import numpy as np

from v2t_models.arrays import Floats, Image, Integers
from v2t_models.features.mouth import MOUTH_SIZE, standardised
from v2t_models.features.normalisation import drift_of
from v2t_models.features.timeline import PICTURE_STRIDE, RATE

CROP_SIZE = 44, 32
"""(width, height). The stored picture is larger, so that training can shift it."""
LEVELS = 32
"""Steps of the stored bytes in one standard deviation of a picture."""
_DRIFT_REMOVED = 0.6
_LEFT, _TOP = ((whole - crop) // 2 for whole, crop in zip(MOUTH_SIZE, CROP_SIZE, strict=True))


@dataclass(frozen=True)
class Inputs:
    mouths: Integers
    """(pictures, height, width), signed bytes."""
    parameters: Floats
    """(pictures, modes), normalised."""


def inputs_of(mouths: Image, parameters: Floats, mean_mouth: Floats) -> Inputs:
    """`parameters` is normalised and at the feature rate. `mean_mouth` is the person's, standardised."""
    pixels = standardised(mouths) - mean_mouth
    pixels -= _DRIFT_REMOVED * drift_of(pixels, RATE / PICTURE_STRIDE)
    levels = np.rint(LEVELS * pixels).clip(-127, 127).astype(np.int8)
    return Inputs(levels.reshape(mouths.shape), parameters[::PICTURE_STRIDE].copy())


def centre_crops(mouths: Integers) -> Floats:
    """(pictures, pixels), in standard deviations."""
    crops = mouths[:, _TOP : _TOP + CROP_SIZE[1], _LEFT : _LEFT + CROP_SIZE[0]]
    return crops.reshape(len(mouths), -1) * np.float32(1 / LEVELS)
