"""A take as other cameras would have given it, tracked and measured just as their footage would be."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import groupby

import numpy as np

from v2t_models.features.face_model import FaceModel
from v2t_models.features.observation import Observation, Observer
from v2t_models.simulation.camera import Camera, Recording
from v2t_models.tracking.follow import TrackedFrame
from v2t_models.tracking.tracker import track

_SECONDS_PER_CAMERA = 8
"""So that a few long takes see as many cameras as many short ones do."""

Cameras = Callable[[np.random.Generator], list[Camera]]
"""Draws a camera for each copy."""


def observe_with_copies(
    face: FaceModel, tracked: Iterable[TrackedFrame], cameras: Cameras, rng: np.random.Generator
) -> list[Observation]:
    """The real observation, then each copy in which the mouth could be made out, on the same timeline.

    A copy is kept even if footage like it would be refused, so that training sees a little past the limits.
    """
    real = Observer(face)
    copies: dict[int, Observer] = defaultdict(lambda: Observer(face))
    for _, frames in groupby(tracked, lambda frame: frame.time // _SECONDS_PER_CAMERA):
        recordings = [Recording(camera, rng) for camera in cameras(rng)]
        for frame in frames:
            real.add(frame)
            for number, recording in enumerate(recordings):
                if frame.view and recording.keeps(frame.time):
                    view = track(face.tracker, *recording.picture(frame.view)).view
                    copies[number].add(TrackedFrame(frame.time, replace(view, facing=frame.view.facing)))
    return real.observations([copy for copy in copies.values() if copy.clear_share > 0.9])
