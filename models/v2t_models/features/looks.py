"""What changes slowly, measured a few times a second on the part of the face that speech leaves still."""

from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from v2t_models.arrays import Floats, Image
from v2t_models.features.baseline import upper_face
from v2t_models.features.detail import grid_resolution, shared_power, smooth_resolution, spectrum_of
from v2t_models.features.face_model import FaceModel
from v2t_models.features.windows import nearest, running_median
from v2t_models.geometry import scale_of
from v2t_models.tracking.landmarks import FaceView

_INTERVAL = 0.39
"""Seconds."""
_WINDOW = 7
"""Looks."""
_DEVIATION_PER_DIFFERENCE = 1.05
"""Of Gaussian noise, for each unit of the median difference between two samples of it."""


@dataclass(frozen=True)
class Quality:
    """Each is (frames,), and typical of the three seconds around the frame."""

    resolution: Floats
    """True pixels for each pixel of the view."""
    noise: Floats
    eye_misfit: Floats
    eye_contrast: Floats


class _Look(NamedTuple):
    time: float
    scale: float
    grid: float
    picture: Image
    power: Floats
    noise: float


class Looks:
    def __init__(self, face: FaceModel) -> None:
        self._face = face
        self._looks: list[_Look] = []
        self._spectrum: Floats | None = None

    def add(self, time: float, view: FaceView) -> None:
        if self._looks and time < self._looks[-1].time + _INTERVAL:
            return
        picture, scale = upper_face(view, self._face.tracker.shapes.mean), scale_of(view.to_frame)
        spectrum = spectrum_of(picture)
        power = shared_power(spectrum, spectrum if self._spectrum is None else self._spectrum, scale)
        noise = _flicker(self._looks[-1].picture, picture) if self._looks else 0.0
        self._looks.append(_Look(time, scale, grid_resolution(view), picture, power, noise))
        self._spectrum = spectrum

    def quality(self, times: Floats) -> Quality:
        """The first look has none before it to be compared with, so it counts only if it is alone."""
        looks = self._looks[1:] or self._looks
        moments, scales, grids, pictures, powers, noises = zip(*looks, strict=True)
        misfits, contrasts, _ = self._face.baseline.eye_fit(pictures)
        scale, grid, power, *rest = (
            running_median(np.array(values), _WINDOW)
            for values in (scales, grids, powers, noises, misfits, contrasts)
        )
        resolution = np.minimum(grid, list(map(smooth_resolution, power, scale)))
        places = nearest(np.array(moments), times)
        return Quality(*(values[places] for values in (resolution, *rest)))


def _flicker(before: Image, after: Image) -> float:
    """As a share of the contrast. Changes of light are filtered out, and the median ignores blinks."""
    difference = cv2.subtract(after, before, dtype=cv2.CV_32F)
    fine = np.abs(difference - cv2.blur(difference, (7, 7)))[::2, ::2].ravel()
    median = float(np.partition(fine, len(fine) // 2)[len(fine) // 2])
    return _DEVIATION_PER_DIFFERENCE * median / max(float(cv2.meanStdDev(after)[1].item()), 1)
