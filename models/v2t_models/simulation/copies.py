"""A take as other cameras would have given it, tracked and measured just as their footage would be."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import groupby

import numpy as np

from v2t_models.features.face_model import FaceModel
from v2t_models.features.observation import Observation, Observer
from v2t_models.simulation.camera import Camera, filmed
from v2t_models.tracking.follow import TrackedFrame

_SECONDS_PER_CAMERA = 8
"""So that a few long takes see as many cameras as many short ones do."""

Cameras = Callable[[np.random.Generator], list[Camera]]
"""Draws a camera for each copy."""


def observe_with_copies(
    face: FaceModel, tracked: Iterable[TrackedFrame], cameras: Cameras, rng: np.random.Generator
) -> tuple[Observation, dict[int, Observation]]:
    """The real observation, and on its timeline the copies in which the mouth could be made out, by camera.

    A copy is kept even if footage like it would be refused, so that training sees a little past the limits.
    """
    real = Observer(face)
    copies: dict[int, Observer] = defaultdict(lambda: Observer(face))
    for _, group in groupby(tracked, lambda frame: frame.time // _SECONDS_PER_CAMERA):
        frames = list(group)
        for frame in frames:
            real.add(frame)
        for number, camera in enumerate(cameras(rng)):
            for frame in filmed(frames, camera, face.tracker, rng):
                copies[number].add(frame)
    legible = {number: copy for number, copy in copies.items() if copy.clear_share > 0.9}
    observation, *simulated = real.observations(list(legible.values()))
    return observation, dict(zip(legible, simulated, strict=True))
