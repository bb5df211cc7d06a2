"""What is measured of one face through one clip."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from v2t_models.arrays import Floats, Image
from v2t_models.features.face_model import FaceModel
from v2t_models.features.mouth import mouth_picture
from v2t_models.features.timeline import Timeline, blended, resampled, timeline_of
from v2t_models.tracking.follow import TrackedFrame

_MOST_UNEXPLAINED = 0.3
"""Of the texture's variance. Poor cameras leave under half of this, and a smeared mouth more."""


@dataclass(frozen=True)
class Observation:
    timeline: Timeline
    parameters: Floats
    """(frames, modes): the AAM's, normalised."""
    mouths: Image
    """(frames / PICTURE_STRIDE, height, width)."""

    @property
    def seen_frames(self) -> int:
        return int(self.timeline.seen.sum())


class Observer:
    """Takes a clip's frames one by one, and keeps only their measurements."""

    def __init__(self, face: FaceModel) -> None:
        self._face = face
        self._times: list[float] = []
        self._faults: list[str | None] = []
        self._rows: list[tuple[float, Floats, Image]] = []

    def add(self, frame: TrackedFrame) -> None:
        self._times.append(frame.time)
        self._faults.append(self._measure(frame))

    @property
    def clear_share(self) -> float:
        """Of the frames so far, those in which the mouth could be measured."""
        return len(self._rows) / max(len(self._times), 1)

    def observation(self, timeline: Timeline | None = None) -> Observation:
        """On the clip's own timeline, unless one is given. The arrays are empty if no mouth was seen."""
        timeline = timeline or timeline_of(np.array(self._times), self._faults)
        if not self._rows:
            return Observation(timeline, np.empty(0, np.float32), np.empty(0, np.uint8))
        times, parameters, mouths = zip(*self._rows, strict=True)
        moments = np.array(times)
        return Observation(
            timeline,
            self._face.normaliser(resampled(moments, np.array(parameters), timeline)),
            blended(moments, mouths, timeline),
        )

    def _measure(self, frame: TrackedFrame) -> str | None:
        """Keep the frame's measurements, or say why it has none."""
        if frame.view is None:
            return "no_face"
        parameters, unexplained = self._face.aam.fit(frame.view)
        if unexplained > _MOST_UNEXPLAINED:
            return "mouth_unclear"
        self._rows.append((frame.time, parameters, mouth_picture(frame.view, self._face.tracker.shapes.mean)))
        return None


def observe(face: FaceModel, tracked: Iterable[TrackedFrame]) -> Observation:
    observer = Observer(face)
    for frame in tracked:
        observer.add(frame)
    return observer.observation()
