"""Views that are learned from real footage: a second camera's recording of the enrolment."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise

import numpy as np

from v2t_models.arrays import Floats
from v2t_models.errors import InputError
from v2t_models.faces.pose import pose_of, turn_between
from v2t_models.features.face_model import FaceModel
from v2t_models.features.observation import observe
from v2t_models.parallel import mapped
from v2t_models.progress import Progress, unreported
from v2t_models.results import FaceTrack, ViewMapping
from v2t_models.segmentation.takes import Recording, Take
from v2t_models.tracking.follow import follow
from v2t_models.tracking.landmarks import FaceView, mesh_shape
from v2t_models.tracking.subject import CrowdError
from v2t_models.video.frames import read_frames
from v2t_models.video.source import Video
from v2t_models.views.coverage import ENROLLED_REACH, REACH
from v2t_models.views.rendering import with_meshes
from v2t_models.views.synchrony import LipHeights, offset_between
from v2t_models.views.view import LEAST_SECONDS, Lesson, UsedPair, View, labelled_view, learn_view

_SECONDS_IN_ALL, _SECONDS_OF_ONE = 300, (10, 120)
"""How much of the pairs is used, and the least and most of each."""
_SEARCH, _REFINING = 30, 2
"""Seconds either way, with no offset and with one."""
_LEAST_CORRELATION = (3, 20), (0.8, 0.5)
"""Over so many seconds. Two sentences of three seconds reach 0.8 by chance about once in a hundred."""
_LESSON_SECONDS = 4
_LABEL_EVERY = 3
"""Frames."""


@dataclass(frozen=True)
class Pair:
    """An enrolment, and another camera's video of the same moments."""

    recording: Recording
    video: Video
    faces: tuple[FaceTrack, ...] = ()
    offset: float | None = None
    """Roughly the seconds to add to a time in the recording to get that in the video."""


@dataclass(frozen=True)
class _Aligned:
    used: UsedPair
    pose: Floats
    labelled: list[FaceView]
    lessons: list[Lesson]


def paired_views(
    pairs: Sequence[Pair], takes: Sequence[Take], face: FaceModel, seed: int, progress: Progress = unreported
) -> tuple[View, ...]:
    """One for each angle that the pairs show. A pair that teaches nothing is an error, and is named."""
    seconds = float(np.clip(_SECONDS_IN_ALL / max(len(pairs), 1), *_SECONDS_OF_ONE))
    groups: list[list[_Aligned]] = []
    for each in mapped(lambda pair: _named(pair, takes, face, seconds), pairs, progress):
        if group := next((own for own in groups if turn_between(_pose(own), each.pose) <= REACH), None):
            group.append(each)
        else:
            groups.append([each])
    return tuple(_learned(group, seed) for group in groups)


def _pose(group: Sequence[_Aligned]) -> Floats:
    pose: Floats = np.mean([each.pose for each in group], axis=0)
    return pose


def _learned(group: Sequence[_Aligned], seed: int) -> View:
    name = ViewMapping("paired", *_pose(group).round().tolist())
    labelled = [view for each in group for view in each.labelled]
    view = learn_view(name, labelled, [lesson for each in group for lesson in each.lessons], seed)
    if view and view.mapping.is_useful:
        return replace(view, pairs=tuple(each.used for each in group))
    cause = (
        f"predict only {max(view.mapping.explained, 0):.0%} of the lips' movement in the enrolment"
        if view
        else f"hold under {LEAST_SECONDS} s that both cameras show clearly"
    )
    detail = f"The pair of enrolment {group[0].used.name}, and any from the same angle, {cause}."
    raise InputError("unusable_pair", f"{detail} Add more, or leave them out.")


def _named(pair: Pair, takes: Sequence[Take], face: FaceModel, seconds: float) -> _Aligned:
    try:
        return _aligned(pair, takes, face, seconds)
    except InputError as error:
        code = "unusable_pair" if isinstance(error, CrowdError) else error.code
        raise InputError(code, f"The pair of enrolment {pair.recording.name}: {error.detail}") from None


def _aligned(pair: Pair, takes: Sequence[Take], face: FaceModel, seconds: float) -> _Aligned:
    recording, guess = pair.recording, pair.offset or 0.0
    slack = _SEARCH if pair.offset is None else _REFINING
    spoken = [(take.start, take.end) for take in takes if take.name == recording.name]
    start, end = _most_speech(spoken, -guess - slack, pair.video.index.duration - guess + slack, seconds)
    own, _ = _lips(recording.video, recording.faces, start, end, face)
    other, labelled = _lips(pair.video, pair.faces, start + guess - slack, end + guess + slack, face)
    offset, correlation = offset_between(own, other, guess - slack, guess + slack)
    if correlation < np.interp(min(np.ptp(own.times), np.ptp(other.times)), *_LEAST_CORRELATION):
        raise InputError(
            "pair_mismatch",
            f"The lips in the two videos do not move together at any offset from {guess - slack:g} to "
            f"{guess + slack:g} s. Check that they show the same moments, and the face and the offset.",
        )
    pose = np.median([pose_of(view.facing) for view in labelled if view.facing is not None], axis=0)
    if turn_between(pose, face.baseline.pose) <= ENROLLED_REACH:
        raise InputError("unusable_pair", "Both show the face from the same angle. Leave the pair out.")
    shared = max(own.times[0], other.times[0] - offset), min(own.times[-1], other.times[-1] - offset)
    used = UsedPair(recording.name, pair.video.sha256, round(offset, 2), round(correlation, 2))
    return _Aligned(used, pose, labelled, list(_lessons(pair, face, offset, *shared)))


def _most_speech(
    spoken: Sequence[tuple[float, float]], low: float, high: float, seconds: float
) -> list[float]:
    """The start and end, from `low` to `high` and at most `seconds` apart, that hold most of the `spoken`."""
    spans = np.reshape(spoken, (-1, 2)).clip(low, high)
    spans = spans[spans[:, 0] < spans[:, 1]]
    if not len(spans):
        raise InputError("pair_mismatch", "None of its usable speech lies within the clip. Check the offset.")
    first = max(spans[:, 0], key=lambda start: np.diff(spans.clip(start, start + seconds)).sum())
    return [float(first), float(min(first + seconds, spans.max()))]


def _lips(
    video: Video, faces: Sequence[FaceTrack], start: float, end: float, face: FaceModel
) -> tuple[LipHeights, list[FaceView]]:
    heights, labelled = {}, []
    for number, (frame, mesh) in enumerate(with_meshes(read_frames(video, start, end), faces)):
        heights[frame.time] = mesh.lip_height
        if number % _LABEL_EVERY == 0:
            labelled.append(labelled_view(frame.rgb, mesh_shape(mesh), mesh.facing, face))
    if not heights:
        raise InputError("pair_mismatch", "No face is in view in both videos at once. Check the offset.")
    return LipHeights(np.array(list(heights)), np.array(list(heights.values()))), labelled


def _lessons(pair: Pair, face: FaceModel, offset: float, start: float, end: float) -> Iterator[Lesson]:
    """`start` and `end` are on the recording's clock."""
    edges = np.linspace(start, end, max(round((end - start) / _LESSON_SECONDS), 1) + 1).tolist()
    for first, last in pairwise(edges):
        tracked = follow(face.tracker, read_frames(pair.recording.video, first, last), pair.recording.faces)
        enrolled = observe(
            face, (replace(each, time=each.time - first) for each in tracked), (0, last - first)
        )
        frames = partial(read_frames, pair.video, first + offset, last + offset)
        if any(frames()):
            yield Lesson(enrolled, frames, pair.faces, first + offset)
