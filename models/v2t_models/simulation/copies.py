"""A take as other cameras would have given it, tracked and measured just as their footage would be."""

from collections.abc import Iterable, Sequence

import numpy as np

from v2t_models.features.face_model import FaceModel
from v2t_models.features.observation import Observation, Observer
from v2t_models.simulation.camera import Camera, Recording
from v2t_models.tracking.follow import TrackedFrame
from v2t_models.tracking.tracker import track


def observe_with_copies(
    face: FaceModel, tracked: Iterable[TrackedFrame], cameras: Sequence[Camera], rng: np.random.Generator
) -> list[Observation]:
    """The real observation, then one on the same timeline for each camera that could make out the mouth."""
    real, copies = Observer(face), [(Recording(camera, rng), Observer(face)) for camera in cameras]
    for frame in tracked:
        real.add(frame)
        for recording, observer in copies:
            if frame.view and recording.keeps(frame.time):
                observer.add(
                    TrackedFrame(frame.time, track(face.tracker, *recording.picture(frame.view)).view)
                )
    observation = real.observation()
    legible = [observer for _, observer in copies if observer.clear_share > 0.9]
    return [observation, *(observer.observation(observation.timeline) for observer in legible)]
