"""What is measured of one face through one clip."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from v2t_models.arrays import Flags, Floats, Image
from v2t_models.features.baseline import upper_face
from v2t_models.features.face_model import FaceModel
from v2t_models.features.faults import CROWDED, MOST_TURN, NO_FACE, faults_of
from v2t_models.features.looks import Looks
from v2t_models.features.measures import FaceFrame, Measures, measures_of
from v2t_models.features.mouth import mouth_picture
from v2t_models.features.normalisation import Normaliser
from v2t_models.features.timeline import Fault, Timeline, blended, resampled, timeline_of
from v2t_models.geometry import scale_of
from v2t_models.results import Conditions
from v2t_models.tracking.follow import TrackedFrame
from v2t_models.tracking.landmarks import FaceView

_MOST_UNEXPLAINED = 0.3
"""Of the texture's variance, in a simulated picture that is worth learning from."""
_GHOSTLY = 0.6
"""The misfit around the eyes of what the generic model takes for a face in a damaged picture."""
_BATCH = 96
"""Views that are measured together. Between frames, the AAM and the code leave the cache."""


@dataclass(frozen=True)
class Observation:
    timeline: Timeline
    parameters: Floats
    """(frames, modes): the AAM's, normalised. Empty if no frame can be read."""
    mouths: Image
    """(frames / PICTURE_STRIDE, height, width). Empty likewise."""
    measures: Measures | None
    """None if there was no face."""
    readable: Flags
    """For each frame of `measures`."""
    raw: Floats
    """`parameters` before they are normalised."""
    normaliser: Normaliser

    @property
    def seen_frames(self) -> int:
        return int(self.timeline.seen.sum())

    @property
    def conditions(self) -> Conditions | None:
        return self.conditions_between(0, math.inf)

    def conditions_between(self, start: float, end: float) -> Conditions | None:
        """Typical of the readable frames or, failing those, of all with a face."""
        if self.measures is None:
            return None
        inside = (start <= self.measures.times) & (self.measures.times < end)
        counted = inside & self.readable if (inside & self.readable).any() else inside
        return self.measures.conditions(counted) if counted.any() else None


class Observer:
    """Takes a clip's frames one by one, and keeps only their measurements."""

    def __init__(self, face: FaceModel, span: tuple[float, float] | None = None) -> None:
        """`span` is the stretch of the clip that the frames are from, if they are not the whole of it."""
        self._face = face
        self._span = span
        self._times: list[float] = []
        self._absences: list[Fault] = []
        self._measured: list[FaceFrame] = []
        self._waiting: list[tuple[TrackedFrame, FaceView]] = []
        self._looks = Looks(face)

    def add(self, frame: TrackedFrame) -> None:
        self._times.append(frame.time)
        self._absences.append(CROWDED if frame.crowded else NO_FACE)
        if view := frame.view or self._credible(frame.glimpse):
            self._waiting.append((frame, view))
        if len(self._waiting) == _BATCH:
            self._measure()

    @property
    def clear_share(self) -> float:
        """Of the frames so far, those in which the AAM explains the mouth."""
        return int(self._clear().sum()) / max(len(self._times), 1)

    def observations(self, copies: Sequence["Observer"] = ()) -> list[Observation]:
        """The clip's own, then those of simulated `copies` of it, which share its timeline."""
        times = np.array(self._times)
        if not self._frames:
            return [
                self._observation(timeline_of(times, self._absences, self._span), [], None, np.empty(0, bool))
            ]
        measures = self.measures()
        faults = faults_of(measures, times, self._absences)
        readable = np.array([fault is None for fault in faults])
        resumes = readable & np.diff(readable, prepend=False)
        places = np.searchsorted(times, measures.times)
        frames = list(compress(self._frames, (readable[places] & measures.distinct) | resumes[places]))
        real = self._observation(timeline_of(times, faults, self._span), frames, measures, readable[places])
        return [real, *(copy._as_copy(real.timeline, measures, readable[places]) for copy in copies)]

    def unrefused(self) -> Observation:
        """For experiments: every frame with a face is seen. `readable` still says which the limits pass."""
        judged, times = self.observations()[0], np.array(self._times)
        if (measures := judged.measures) is None:
            return judged
        found = np.isin(times, measures.times)
        faults = [None if each else absence for each, absence in zip(found, self._absences, strict=True)]
        frames = list(compress(self._frames, measures.distinct))
        return self._observation(timeline_of(times, faults, self._span), frames, measures, judged.readable)

    def _as_copy(self, timeline: Timeline, real: Measures, readable: Flags) -> Observation:
        """A copy has no picture and no detail that the real take lacks."""
        own = self.measures()
        sources = np.searchsorted(real.times, own.times)
        pictures = np.cumsum(real.distinct)[sources]
        own = replace(
            own,
            distinct=np.diff(pictures, prepend=-1) > 0,
            true_lip_height_px=np.minimum(own.true_lip_height_px, real.true_lip_height_px[sources]),
        )
        frames = list(compress(self._frames, own.distinct & self._clear())) or self._frames
        return self._observation(timeline, frames, own, readable[sources])

    def _observation(
        self, timeline: Timeline, frames: Sequence[FaceFrame], measures: Measures | None, readable: Flags
    ) -> Observation:
        normaliser = self._face.normaliser
        if not frames:
            nothing = np.empty(0, np.float32)
            return Observation(
                timeline, nothing, np.empty(0, np.uint8), measures, readable, nothing, normaliser
            )
        times = np.array([frame.time for frame in frames])
        parameters = resampled(times, np.array([frame.parameters for frame in frames]), timeline)
        mouths = blended(times, [frame.mouth for frame in frames], timeline)
        return Observation(
            timeline, normaliser(parameters), mouths, measures, readable, parameters, normaliser
        )

    def measures(self) -> Measures:
        """There must have been a face."""
        return measures_of(self._frames, self._looks, self._face.baseline, np.array(self._times))

    @property
    def _frames(self) -> list[FaceFrame]:
        self._measure()
        return self._measured

    def _clear(self) -> Flags:
        return np.array([frame.unexplained <= _MOST_UNEXPLAINED for frame in self._frames], bool)

    def _credible(self, glimpse: FaceView | None) -> FaceView | None:
        if glimpse is None or self._face.baseline.turn(glimpse.facing) > MOST_TURN:
            return glimpse
        fit = self._face.baseline.eye_fit([upper_face(glimpse, self._face.tracker.shapes.mean)])
        return glimpse if fit.misfit[0] < _GHOSTLY else None

    def _measure(self) -> None:
        waiting, self._waiting, face = self._waiting, [], self._face
        if not waiting:
            return
        fits = face.aam.fit([view for _, view in waiting])
        for (frame, view), parameters, unexplained in zip(waiting, *fits, strict=True):
            mouth, scale = mouth_picture(view, face.tracker.shapes.mean), scale_of(view.to_frame)
            followed = frame.view is not None
            facing = face.baseline.facing if view.facing is None else view.facing
            self._measured.append(
                FaceFrame(frame.time, followed, parameters, mouth, unexplained, scale, facing, frame.change)
            )
        for frame, view in waiting:
            self._looks.add(frame.time, view)


def observe(
    face: FaceModel, tracked: Iterable[TrackedFrame], span: tuple[float, float] | None = None
) -> Observation:
    observer = Observer(face, span)
    for frame in tracked:
        observer.add(frame)
    return observer.observations()[0]
