"""Following a face through a clip.

The tracker goes from frame to frame. The generic model starts it, checks it at the end of every half second,
and redoes that half second where it was lost. An unaided tracker's own search does all that instead.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

import numpy as np

from v2t_models.arrays import Floats
from v2t_models.geometry import fit_similarity, inverted, scale_of, transformed
from v2t_models.results import FaceTrack
from v2t_models.tracking.change import mouth_change
from v2t_models.tracking.flashes import without_flashes
from v2t_models.tracking.landmarks import FaceView, Found, generic_view, mesh_shape
from v2t_models.tracking.subject import CrowdError, Subject, subject_of
from v2t_models.tracking.tracker import Step, Tracker, track
from v2t_models.video.frames import Frame

_CHECK_INTERVAL = 0.5
"""Seconds."""
_SEARCH_STRIDE = 6
"""Frames between searches for a face that is absent. The frames between are filled in backwards."""
_AGREEMENT = 2.5
"""The most that tracker and generic model may differ: the mean over landmarks, in pixels of the view."""
_STEADY = 0.8
"""The least correlation between one frame's face and the next. Cuts and blank frames fall below it."""
_FACE_LIKE = 0.4
"""The least correlation with the enrolled face. It rejects damaged pictures; it cannot tell people apart."""


@dataclass(frozen=True)
class TrackedFrame:
    time: float
    view: FaceView | None
    """None where there is no face to read."""
    restarted: bool = False
    """Whether the generic model had to place the tracker on this frame."""
    glimpse: FaceView | None = None
    """A face that the generic model found here and the tracker could not follow."""
    change: float = math.inf
    """The `mouth_change` since the frame before. Infinite where that is not known."""
    crowded: bool = False
    """Whether several faces are in view and none was chosen. There is then no `view`."""


@dataclass(frozen=True)
class _Lock:
    """What is carried from one half second to the next."""

    mesh: Found
    step: Step


def follow(
    tracker: Tracker, frames: Iterable[Frame], chosen: Sequence[FaceTrack] = ()
) -> Iterator[TrackedFrame]:
    """One result for each frame. It shows the `chosen` tracks' face or, with none chosen, the only face."""
    tracked = _with_changes(_followed(tracker, frames, subject_of(chosen, tracker)))
    if not chosen:
        return tracked
    judged = without_flashes(((each, each.time, each.view or each.glimpse) for each in tracked), chosen)
    return (each if trusted else TrackedFrame(each.time, None) for each, trusted in judged)


def _with_changes(followed: Iterable[tuple[Frame, TrackedFrame]]) -> Iterator[TrackedFrame]:
    before: Frame | None = None
    for frame, tracked in followed:
        if before and tracked.view:
            tracked = replace(tracked, change=mouth_change(before.picture, frame.picture, tracked.view))
        yield tracked
        before = frame


def _followed(
    tracker: Tracker, frames: Iterable[Frame], subject: Subject[Any]
) -> Iterator[tuple[Frame, TrackedFrame]]:
    lock: _Lock | None = None
    for _, group in groupby(frames, lambda frame: frame.time // _CHECK_INTERVAL):
        stretch = list(group)
        try:
            tracked, lock = _through(tracker, stretch, lock, subject)
            if lock:
                subject.check_alone(stretch[-1], lock.mesh, stretch)
        except CrowdError:
            tracked, lock = [TrackedFrame(frame.time, None, crowded=True) for frame in stretch], None
        yield from zip(stretch, tracked, strict=True)
        del stretch  # So that the decoder has its memory back for the next.


def _through(
    tracker: Tracker, stretch: list[Frame], lock: _Lock | None, subject: Subject[Any]
) -> tuple[list[TrackedFrame], _Lock | None]:
    """One half second's results, and the lock at its end."""
    lock = lock or _started(tracker, stretch[0], subject.find(stretch[0], stretch))
    steps = _run(tracker, stretch, lock.step) if lock else None
    if lock and steps and (checked := _checked(lock.mesh, steps, stretch, subject)):
        views = (_posed(step, checked.mesh) for step in steps)
        return [TrackedFrame(frame.time, view) for frame, view in zip(stretch, views, strict=True)], checked
    locks, glimpses = _recovered(tracker, stretch, lock, subject)
    return [
        TrackedFrame(frame.time, _posed(found.step, found.mesh), restarted=True)
        if found
        else TrackedFrame(frame.time, None, restarted=True, glimpse=glimpses.get(frame.time))
        for frame, found in zip(stretch, locks, strict=True)
    ], locks[-1]


def _posed(step: Step, mesh: Found) -> FaceView:
    return FaceView(step.view.picture, step.view.shape, step.view.to_frame, mesh.facing)


def _started(tracker: Tracker, frame: Frame, mesh: Found | None) -> _Lock | None:
    """Start from the generic landmarks, and keep them if the tracker wanders off."""
    if mesh is None:
        return None
    step = track(tracker, frame.picture, mesh_shape(mesh))
    if step.thumbnail @ tracker.mean_thumbnail < _FACE_LIKE:
        return None
    if not agrees(step.view, mesh):
        shape = transformed(inverted(step.view.to_frame), mesh_shape(mesh))
        step = Step(FaceView(step.view.picture, shape, step.view.to_frame), step.thumbnail)
    return _Lock(mesh, step)


def _run(tracker: Tracker, frames: list[Frame], previous: Step) -> list[Step] | None:
    """The tracker alone, or None if the picture changes abruptly."""
    steps = []
    for frame in frames:
        step = track(tracker, frame.picture, previous.view.frame_shape)
        if not _follows_on(tracker, previous, step):
            return None
        steps.append(previous := step)
    return steps


def _checked(earlier: Found, steps: list[Step], frames: list[Frame], subject: Subject[Any]) -> _Lock | None:
    if not all(subject.may_be_in(frame) for frame in frames):
        return None
    step = steps[-1]
    moved = transformed(fit_similarity(mesh_shape(earlier), step.view.frame_shape), earlier.points)
    mesh = subject.refitted(frames[-1], replace(earlier, points=moved))
    return _Lock(mesh, step) if mesh and agrees(step.view, mesh) else None


def agrees(view: FaceView, mesh: Found) -> bool:
    distances: Floats = np.linalg.norm(view.frame_shape - mesh_shape(mesh), axis=1)
    return float(distances.mean()) / scale_of(view.to_frame) <= _AGREEMENT


def _recovered(
    tracker: Tracker, frames: list[Frame], lock: _Lock | None, subject: Subject[Any]
) -> tuple[list[_Lock | None], dict[float, FaceView]]:
    """The generic model starts the tracker on every frame. Also the glimpses, by time."""

    def continued(frame: Frame, near: _Lock | None) -> _Lock | None:
        found = near and _started(tracker, frame, subject.refitted(frame, near.mesh))
        return found if near and found and _follows_on(tracker, near.step, found.step) else None

    locks: list[_Lock | None] = []
    glimpses: dict[float, FaceView] = {}
    for index, frame in enumerate(frames):
        search = lock is not None or (len(frames) - 1 - index) % _SEARCH_STRIDE == 0
        lock = continued(frame, lock)
        mesh = subject.find(frame, frames) if search and not lock else None
        if mesh and not (lock := _started(tracker, frame, mesh)):
            glimpses[frame.time] = generic_view(frame.picture, mesh)
        locks.append(lock)
    for index in reversed(range(len(frames) - 1)):
        locks[index] = locks[index] or continued(frames[index], locks[index + 1])
    return locks, glimpses


def _follows_on(tracker: Tracker, previous: Step, step: Step) -> bool:
    steady = step.thumbnail @ previous.thumbnail >= _STEADY
    return bool(steady and step.thumbnail @ tracker.mean_thumbnail >= _FACE_LIKE)
