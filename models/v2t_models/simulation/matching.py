"""Cameras like the one that made a given clip.

Size and frame rate are measured directly. Blur, noise, compression and exposure cannot be told apart in one
clip, so many simulated cameras film the enrolment, and those whose pictures measure most like the clip's win.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import compress, tee
from typing import NamedTuple

import cv2
import numpy as np

from v2t_models.arrays import Floats
from v2t_models.errors import InputError
from v2t_models.features.mouth import mouth_picture
from v2t_models.geometry import sampled, scale_of
from v2t_models.results import FaceTrack
from v2t_models.simulation.camera import LARGEST_SCALE, Camera, Recording, random_camera
from v2t_models.tracking.follow import follow
from v2t_models.tracking.landmarks import VIEW_SIZE, FaceView
from v2t_models.tracking.tracker import Tracker, track
from v2t_models.video.frames import Frame

_CLIP_FRAMES, _ENROLMENT_FRAMES = 250, 30
_CANDIDATES, _CHOSEN = 120, 10
_SMALLEST_SCALE = 0.2
_REPEAT = 0.1
"""A picture that changes less than this share of the usual change repeats the one before."""
_TOLERANCE = np.array([0.3, 0.15, 0.1, 0.1, 0.15])
"""For each part of the signature, the difference in its logarithm that counts as one."""


@dataclass(frozen=True)
class Conditions:
    scale: float
    """The clip's pixels for each pixel of the face's view."""
    rate: float
    """Different pictures a second."""
    cameras: tuple[Camera, ...]


class _Seen(NamedTuple):
    time: float
    view: FaceView
    change: float
    """Grey levels, around the face, since the frame before."""


def match_conditions(
    tracker: Tracker,
    clip: Iterable[Frame],
    face: FaceTrack | None,
    enrolment: Iterable[Frame],
    rng: np.random.Generator,
) -> Conditions:
    """From the first seconds in which each shows the face."""
    seen, sample = (
        _first_views(tracker, clip, face, _CLIP_FRAMES),
        _first_views(tracker, enrolment, None, _ENROLMENT_FRAMES),
    )
    if len(seen) < 3:
        raise InputError("no_face", "No face could be followed in the clip that the model is to match.")
    changes = np.array([each.change for each in seen[1:]])
    fresh = changes >= _REPEAT * np.percentile(changes, 80)
    rate = float(fresh.mean() / np.median(np.diff([each.time for each in seen])))
    scale = float(np.median([scale_of(each.view.to_frame) for each in seen]))
    wanted = _signature([each.view for each in compress(seen[1:], fresh)], tracker)
    cameras = [_like(scale, rate, rng) for _ in range(_CANDIDATES)]
    signatures = np.array([_signature(_filmed(sample, camera, tracker, rng), tracker) for camera in cameras])
    misses = np.linalg.norm((signatures - wanted) / _TOLERANCE, axis=1)
    return Conditions(scale, rate, tuple(cameras[index] for index in np.argsort(misses)[:_CHOSEN]))


def _first_views(
    tracker: Tracker, frames: Iterable[Frame], face: FaceTrack | None, count: int
) -> list[_Seen]:
    frames, again = tee(frames)
    seen: list[_Seen] = []
    before = None
    for frame, tracked in zip(again, follow(tracker, frames, face), strict=True):
        if view := tracked.view:
            change = sampled(cv2.absdiff(frame.rgb, (before or frame).rgb), view.to_frame, VIEW_SIZE).mean()
            seen.append(_Seen(frame.time, view, float(change)))
        if len(seen) == count:
            break
        before = frame
    return seen


def _like(scale: float, rate: float, rng: np.random.Generator) -> Camera:
    """Half are coarser than the clip's pixels, since a clip may have been enlarged."""
    coarser = 1 if rng.random() < 0.5 else rng.uniform(0.35, 1)
    size = max(min(scale, LARGEST_SCALE) * coarser, _SMALLEST_SCALE)
    return replace(random_camera(rng), scale=size, rate=rate, gain=rng.uniform(0.3, 1.2))


def _filmed(
    sample: list[_Seen], camera: Camera, tracker: Tracker, rng: np.random.Generator
) -> list[FaceView]:
    recording = Recording(camera, rng)
    return [
        track(tracker, *recording.picture(view)).view for time, view, _ in sample if recording.keeps(time)
    ]


def _signature(views: Sequence[FaceView], tracker: Tracker) -> Floats:
    """Logarithms of the mouth's brightness, contrast, fine detail, coarse detail and flicker."""
    mouths = np.array([mouth_picture(view, tracker.shapes.mean) for view in views], np.float32)
    fine, coarse = (mouths - [cv2.GaussianBlur(mouth, (0, 0), blur) for mouth in mouths] for blur in (0.7, 2))
    contrast = mouths.std(axis=(1, 2)).mean() + 1e-3
    flicker = np.median(np.abs(np.diff(fine, axis=0))) if len(fine) > 1 else 0
    signature: Floats = np.log(
        np.array([mouths.mean(), contrast, *np.divide([fine.std(), coarse.std(), flicker], contrast)]) + 1e-3
    )
    return signature
