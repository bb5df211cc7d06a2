"""What a survey tells of one face, gathered in constant memory as its track grows."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from v2t_models.arrays import Floats, Image, Picture
from v2t_models.faces.continuity import STEADY, Snapshot
from v2t_models.faces.pose import pose_of
from v2t_models.faces.sampling import Sample
from v2t_models.features.baseline import RESTING_PERCENTILE
from v2t_models.features.faults import SLIVER, first_fault
from v2t_models.geometry import centre_of, sampled, similarity
from v2t_models.refusals import refusal
from v2t_models.results import FaceTrack, Measurement, Pose, Refusal, Sighting
from v2t_models.video.frames import Frame
from v2t_models.views.coverage import on_grid

THUMBNAIL_SIDE = 160
_THUMBNAIL_SPAN = 1.7
"""Of the face's longer side."""
_SAMPLE_SECONDS, _SAMPLE_INTERVAL = 3.0, 60.0
"""Detail and picture rate need every frame, so they are measured for a few seconds in each minute."""


@dataclass(frozen=True)
class SurveyedFace:
    track: FaceTrack
    thumbnail: bytes
    """A square JPEG of its clearest moment."""
    thumbnail_time: float
    pose: Pose
    """The mean."""
    reason: Refusal | None
    """Why most of it does not look readable. Only a reading can tell more, moment by moment."""


class Description:
    def __init__(self) -> None:
        self._lip_heights: Counter[float] = Counter()
        self._angles: Floats = np.zeros(3)
        self._turns: Counter[float] = Counter()
        """From head-on. One that a mapping covers counts as none."""
        self._previous: Snapshot | None = None
        self._clarity = -math.inf
        self._thumbnail: tuple[Image, float]
        self._sample: Sample | None = None
        self._sample_start = -math.inf
        self._true_shares: list[float] = []
        self._rates: list[float] = []

    def add(self, frames: Sequence[Frame], seen: Snapshot) -> None:
        """`frames` run from the look before to that of `seen`."""
        angles = _angles(seen)
        self._lip_heights[round(seen.mesh.lip_height, 1)] += 1
        self._turns[0 if on_grid(angles[:2]) else round(math.hypot(*angles[:2]))] += 1
        self._angles += angles
        if (clarity := _clarity(seen, self._previous)) > self._clarity:
            self._clarity, self._thumbnail = clarity, (_portrait(frames[-1].picture, seen), seen.time)
        unbroken = self._previous is not None and self._previous.time == frames[0].time
        self._measure(frames if unbroken else frames[-1:], seen)
        self._previous = seen

    def finished(self, sightings: Sequence[Sighting]) -> SurveyedFace:
        self._close_sample()
        lip_height = _percentile(self._lip_heights, RESTING_PERCENTILE)
        first, last = sightings[0], sightings[-1]
        track = FaceTrack(first.box, first.time, last.time, lip_height, tuple(sightings))
        portrait, time = self._thumbnail
        jpeg = cv2.imencode(".jpg", cv2.cvtColor(portrait, cv2.COLOR_RGB2BGR))[1].tobytes()
        pose = Pose(*(self._angles / self._turns.total()).round(1).tolist())
        return SurveyedFace(track, jpeg, time, pose, self._reason(track))

    def _measure(self, frames: Sequence[Frame], seen: Snapshot) -> None:
        if seen.time > self._sample_start + _SAMPLE_SECONDS:
            self._close_sample()
        if seen.time > self._sample_start + _SAMPLE_INTERVAL:
            self._sample, self._sample_start = Sample(), seen.time
        if self._sample:
            self._sample.add(frames, seen.mesh)

    def _close_sample(self) -> None:
        if self._sample:
            self._true_shares.append(self._sample.true_share())
            self._rates += filter(None, [self._sample.picture_rate()])
        self._sample = None

    def _reason(self, track: FaceTrack) -> Refusal | None:
        typical = {
            "true_lip_height_px": track.lip_height_px * float(np.median(self._true_shares)),
            "turn_degrees": _percentile(self._turns, 50),
        }
        if self._rates:
            typical["pictures_per_second"] = float(np.median(self._rates))
        if fault := first_fault(typical):
            return refusal(*fault)
        seconds = round(track.end - track.start, 2)
        return refusal("too_brief", Measurement("seconds", seconds, SLIVER)) if seconds < SLIVER else None


def _angles(seen: Snapshot) -> Floats:
    """Yaw, pitch and roll."""
    return np.append(pose_of(seen.mesh.facing), math.degrees(seen.mesh.roll))


def _clarity(seen: Snapshot, previous: Snapshot | None) -> float:
    """A face is clearest when it is large, head-on and still, which leaves out blur and passing hands."""
    stillness = max(seen.likeness(previous), 0) if previous else STEADY
    return float(seen.mesh.box[3] * seen.mesh.facing[2] ** 2 * stillness**8)


def _portrait(picture: Picture, seen: Snapshot) -> Image:
    box, middle = seen.mesh.box, np.full(2, (THUMBNAIL_SIDE - 1) / 2)
    to_frame = similarity(_THUMBNAIL_SPAN * max(box[2:]) / THUMBNAIL_SIDE, 0, middle, centre_of(box))
    return sampled(picture, to_frame, (THUMBNAIL_SIDE, THUMBNAIL_SIDE))


def _percentile(counts: Counter[float], percent: float) -> float:
    return float(np.percentile(list(counts.elements()), percent))
