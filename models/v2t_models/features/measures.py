"""The quality of the footage at each frame that shows the face."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from v2t_models.arrays import Flags, Floats, Image
from v2t_models.faces.pose import pose_of, turn_between
from v2t_models.features.baseline import Baseline, Fit
from v2t_models.features.looks import Looks, Quality
from v2t_models.features.repeats import distinct_pictures, picture_rates
from v2t_models.features.windows import running_median
from v2t_models.results import Conditions

_STEADYING = 5
"""Frames. One frame on which the tracker slips is not a fault of the footage."""
_MOST_LIP_MISFIT, _PER_EYE_MISFIT = 0.24, 1.5
"""What spoils the fit around the eyes, such as noise, spoils it at the lips too without hiding them."""
_PLAINER, _STARKER = 2.4, 2.8
"""How unlike the enrolment's the lips' contrast may be, beside the eyes'. A wide open mouth is stark."""


class FaceFrame(NamedTuple):
    """What is kept of one frame that shows the face."""

    time: float
    followed: bool
    parameters: Floats
    mouth: Image
    unexplained: float
    scale: float
    facing: Floats
    change: float


@dataclass(frozen=True)
class Measures:
    """Each is (face frames,). Those that `Conditions` has too mean what they do there."""

    times: Floats
    followed: Flags
    distinct: Flags
    lip_height_px: Floats
    true_lip_height_px: Floats
    pictures_per_second: Floats
    noise: Floats
    turn_degrees: Floats
    poses: Floats
    """(face frames, 2): yaw and pitch."""
    face_misfit: Floats
    mouth_misfit: Floats
    """The stronger sign of a hidden mouth, as a multiple of the most that a bare one shows."""

    def conditions(self, counted: Flags) -> Conditions:
        """Typical of the frames that are `counted`. There must be some."""
        rate = _mean_rate(self.times[counted & self.distinct & self.followed])

        def typical(values: Floats) -> float:
            return round(float(np.median(values[counted])), 3)

        return Conditions(
            typical(self.lip_height_px),
            typical(self.true_lip_height_px),
            round(rate or typical(self.pictures_per_second), 2),
            typical(self.noise),
            typical(self.turn_degrees),
            typical(self.face_misfit),
            typical(self.poses[:, 0]),
            typical(self.poses[:, 1]),
        )


def measures_of(frames: Sequence[FaceFrame], looks: Looks, baseline: Baseline, all_times: Floats) -> Measures:
    """`all_times` has the frames with no face too."""
    times, followed, _, mouths, _, *rest = zip(*frames, strict=True)
    moments, scales, facings, changes = map(np.array, (times, *rest))
    poses = running_median(pose_of(facings), _STEADYING)
    quality, lips = looks.quality(moments), baseline.lip_fit(mouths)
    distinct = distinct_pictures(changes, lips.leading)
    pictures = np.setdiff1d(all_times, moments[~distinct], assume_unique=True)
    scales = running_median(scales, _STEADYING)
    return Measures(
        moments,
        np.array(followed),
        distinct,
        baseline.resting_lip_height * scales,
        baseline.resting_lip_height * np.minimum(quality.resolution, scales),
        picture_rates(pictures).round(1)[np.searchsorted(pictures, moments, "right") - 1],
        quality.noise,
        turn_between(poses, baseline.pose),
        poses,
        quality.eye_misfit,
        running_median(_mouth_misfit(lips, quality, baseline), _STEADYING),
    )


def _mouth_misfit(lips: Fit, quality: Quality, baseline: Baseline) -> Floats:
    contrast = lips.contrast / quality.eye_contrast / baseline.lip_contrast
    misshapen = lips.misfit / (_MOST_LIP_MISFIT + _PER_EYE_MISFIT * quality.eye_misfit)
    stronger: Floats = np.maximum(misshapen, np.maximum(contrast / _STARKER, 1 / contrast / _PLAINER))
    return stronger


def _mean_rate(times: Floats) -> float | None:
    """Pictures a second, between the breaks. Uneven intervals would mislead a median."""
    intervals = np.diff(times)
    return 1 / float(intervals[intervals < 3.5 * np.median(intervals)].mean()) if len(intervals) else None
