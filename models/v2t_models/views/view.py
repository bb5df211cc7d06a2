"""A view: how the person looks from one angle, and the mapping from there to the enrolled view."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from v2t_models.arrays import Floats, Image
from v2t_models.features.face_model import FaceModel, train_face_model
from v2t_models.features.observation import Observation, observe
from v2t_models.geometry import fit_similarity
from v2t_models.progress import unreported
from v2t_models.results import FaceTrack, ViewMapping
from v2t_models.simulation.camera import random_camera
from v2t_models.simulation.copies import observe_with_copies
from v2t_models.tracking.follow import TrackedFrame, follow
from v2t_models.tracking.landmarks import FaceView, view_of
from v2t_models.tracking.tracker import Tracker, track
from v2t_models.video.frames import Frame
from v2t_models.views.mapping import RidgeMapping, Simultaneous, train_mapping

LEAST_SECONDS = 10
"""Of readable footage in both views, for a mapping to be learned and tried."""
_MOST_LABELLED = 500
_SETTLING_STEPS = 2


@dataclass(frozen=True)
class UsedPair:
    name: str
    """The enrolment's."""
    sha256: str
    """Of the other camera's video."""
    offset: float
    correlation: float
    """Of the lips in the two, at that offset."""


@dataclass(frozen=True)
class View:
    name: ViewMapping
    face: FaceModel
    mapping: RidgeMapping
    pairs: tuple[UsedPair, ...] = ()


@dataclass(frozen=True)
class Lesson:
    """A few seconds of the enrolment, and the other view's frames of them."""

    enrolled: Observation
    frames: Callable[[], Iterable[Frame]]
    faces: Sequence[FaceTrack] = ()
    origin: float = 0.0
    """The time, on the frames' clock, at which `enrolled` starts."""


def learn_view(
    name: ViewMapping, labelled: Sequence[FaceView], lessons: Sequence[Lesson], seed: int
) -> View | None:
    """None if too little of it can be read. `labelled` teach its tracker, AAM and baseline."""
    face = train_face_model(labelled[:: math.ceil(len(labelled) / _MOST_LABELLED)], seed, unreported)
    rng = np.random.default_rng(seed)
    stretches = [each for lesson in lessons if (each := _simultaneous(face, lesson, rng)).seconds]
    if sum(each.seconds for each in stretches) < LEAST_SECONDS:
        return None
    return View(name, face, train_mapping(stretches))


def labelled_view(image: Image, shape: Floats, facing: Floats, enrolled: FaceModel) -> FaceView:
    """At the size of the enrolled face. A turn narrows the eyes, so they cannot set the size."""
    return replace(view_of(image, shape, fit_similarity(enrolled.tracker.shapes.mean, shape)), facing=facing)


def observe_view(
    view: View,
    frames: Iterable[Frame],
    faces: Sequence[FaceTrack] = (),
    span: tuple[float, float] | None = None,
) -> Observation:
    """In the view's own features. `view.mapping` turns them into the enrolled view's."""
    return observe(view.face, followed_in_view(view.face.tracker, frames, faces), span)


def _simultaneous(face: FaceModel, lesson: Lesson, rng: np.random.Generator) -> Simultaneous:
    """A simulated camera teaches the mapping not to lean on detail that a poor one lacks."""
    tracked = followed_in_view(face.tracker, lesson.frames(), lesson.faces)
    timed = (replace(each, time=each.time - lesson.origin) for each in tracked)
    real, copies = observe_with_copies(face, timed, lambda own: [random_camera(own)], rng)
    return Simultaneous(lesson.enrolled, [real, *copies.values()])


def followed_in_view(
    tracker: Tracker, frames: Iterable[Frame], faces: Sequence[FaceTrack]
) -> Iterator[TrackedFrame]:
    """The generic model misplaces the far side of a turned face, so the view's tracker has the last word."""
    for frame in follow(tracker, frames, faces):
        yield replace(frame, view=_settled(tracker, frame.view)) if frame.view and frame.restarted else frame


def _settled(tracker: Tracker, view: FaceView) -> FaceView:
    shape = view.shape
    for _ in range(_SETTLING_STEPS):
        shape = track(tracker, view.picture, shape).view.frame_shape
    return replace(view, shape=shape)
