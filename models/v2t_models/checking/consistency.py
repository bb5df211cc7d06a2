"""Which takes of one enrolment do not look like the rest of it.

It correlates coarse grey pictures, and keeps nothing. It cannot say who anybody is: a new angle, spectacles
or a beard can make one person look different, and two people who look alike pass as one.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from v2t_models.arrays import Flags, Floats
from v2t_models.features.baseline import held_still
from v2t_models.tracking.landmarks import FaceView

_CORNER, _SIZE = np.array([32.0, 20.0]), (80, 96)
"""Pixels of the view, from the forehead to the lips."""
_FINE, _COARSE, _STRIDE = 1.0, 3.0, 3
_ALIKE = 0.65
"""The least correlation with the bulk."""


def unlike_the_rest(takes: Sequence[Sequence[FaceView]]) -> Flags:
    """(takes,), from a few views of each. The bulk is the largest group of takes that look alike."""
    if not takes:
        return np.zeros(0, bool)
    upright = np.median([view.shape for views in takes for view in views], axis=0)
    patterns = np.array(
        [_unit(np.sum([_pattern(view, upright) for view in views], axis=0)) for views in takes]
    )
    alike = patterns @ patterns.T >= _ALIKE
    bulk = patterns[alike[alike.sum(axis=1).argmax()]]
    unlike: Flags = patterns @ _unit(np.median(bulk, axis=0)) < _ALIKE
    return unlike


def _pattern(view: FaceView, upright: Floats) -> Floats:
    """A band of the logarithm's detail: light changes what is coarser, and cameras what is finer."""
    levels = np.log(held_still(view, upright, _CORNER, _SIZE).astype(np.float32) + 10)
    band = cv2.GaussianBlur(levels, (0, 0), _FINE) - cv2.GaussianBlur(levels, (0, 0), _COARSE)
    return _unit(band[::_STRIDE, ::_STRIDE].ravel())


def _unit(pattern: Floats) -> Floats:
    centred = pattern - pattern.mean()
    unit: Floats = centred / (np.linalg.norm(centred) + 1e-9)
    return unit
