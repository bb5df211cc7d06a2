"""Cameras like the one that made a given clip.

Size, true detail and frame rate are measured directly. Blur, noise, compression and exposure cannot be told
apart in one clip, so many simulated cameras film the enrolment, and those whose pictures measure most like
the clip's win.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import compress, islice

import cv2
import numpy as np

from v2t_models.arrays import Floats
from v2t_models.errors import InputError
from v2t_models.features.face_model import FaceModel
from v2t_models.features.faults import CROWDED
from v2t_models.features.mouth import mouth_picture
from v2t_models.features.observation import Observer
from v2t_models.results import FaceTrack
from v2t_models.simulation.camera import LARGEST_SCALE, Camera, filmed, random_camera
from v2t_models.tracking.follow import TrackedFrame, follow
from v2t_models.tracking.tracker import Tracker
from v2t_models.video.frames import Frame

_CLIP_FRAMES, _ENROLMENT_FRAMES = 250, 30
_CANDIDATES, _CHOSEN = 120, 10
_SMALLEST_SCALE = 0.2
_MOST_SOFTENING = 1.5
"""A camera's pixels for each true one: its blur and compression lose some."""
_TOLERANCE = np.array([0.3, 0.15, 0.1, 0.1, 0.15])
"""For each part of the signature, the difference in its logarithm that counts as one."""


@dataclass(frozen=True)
class Conditions:
    scale: float
    """The clip's pixels for each pixel of the face's view."""
    rate: float
    """Different pictures a second."""
    cameras: tuple[Camera, ...]


def match_conditions(
    model: FaceModel,
    clip: Iterable[Frame],
    faces: Sequence[FaceTrack],
    enrolment: Iterable[Frame],
    rng: np.random.Generator,
    enrolled_faces: Sequence[FaceTrack] = (),
) -> Conditions:
    """From the first seconds in which each shows the face."""
    tracker, observer = model.tracker, Observer(model)
    seen = _first_followed(tracker, clip, faces, _CLIP_FRAMES)
    sample = _first_followed(tracker, enrolment, enrolled_faces, _ENROLMENT_FRAMES)
    if len(seen) < 3:
        raise InputError("no_face", "No face could be followed in the clip that the model is to match.")
    for frame in seen:
        observer.add(frame)
    measures = observer.measures()
    typical, resting = measures.conditions(measures.followed), model.baseline.resting_lip_height
    scale, rate = typical.lip_height_px / resting, typical.pictures_per_second
    wanted = _signature(compress(seen, measures.distinct), tracker)
    cameras = [_like(scale, typical.true_lip_height_px / resting, rate, rng) for _ in range(_CANDIDATES)]
    signatures = np.array([_signature(filmed(sample, camera, tracker, rng), tracker) for camera in cameras])
    misses = np.linalg.norm((signatures - wanted) / _TOLERANCE, axis=1)
    return Conditions(scale, rate, tuple(cameras[index] for index in np.argsort(misses)[:_CHOSEN]))


def _first_followed(
    tracker: Tracker, frames: Iterable[Frame], faces: Sequence[FaceTrack], count: int
) -> list[TrackedFrame]:
    shown = list(
        islice((each for each in follow(tracker, frames, faces) if each.view or each.crowded), count)
    )
    if any(frame.crowded for frame in shown):
        raise InputError(CROWDED.code, "The clip to match shows several faces at once, and none was chosen.")
    return shown


def _like(scale: float, true_scale: float, rate: float, rng: np.random.Generator) -> Camera:
    size = min(scale, true_scale * rng.uniform(1, _MOST_SOFTENING), LARGEST_SCALE)
    return replace(
        random_camera(rng), scale=max(size, _SMALLEST_SCALE), rate=rate, gain=rng.uniform(0.3, 1.2)
    )


def _signature(frames: Iterable[TrackedFrame], tracker: Tracker) -> Floats:
    """Logarithms of the mouth's brightness, contrast, fine detail, coarse detail and flicker."""
    views = (frame.view for frame in frames if frame.view)
    mouths = np.array([mouth_picture(view, tracker.shapes.mean) for view in views], np.float32)
    fine, coarse = (mouths - [cv2.GaussianBlur(mouth, (0, 0), blur) for mouth in mouths] for blur in (0.7, 2))
    contrast = mouths.std(axis=(1, 2)).mean() + 1e-3
    flicker = np.median(np.abs(np.diff(fine, axis=0))) if len(fine) > 1 else 0
    signature: Floats = np.log(
        np.array([mouths.mean(), contrast, *np.divide([fine.std(), coarse.std(), flicker], contrast)]) + 1e-3
    )
    return signature
