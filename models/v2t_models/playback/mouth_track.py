"""Where the mouth is in each frame of a part, found again as a reading finds it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

import numpy as np
from scipy.ndimage import gaussian_filter1d

from v2t_models.arrays import Floats, Integers
from v2t_models.features.observation import observe
from v2t_models.lip_model import LipModel
from v2t_models.playback.parts import Mouth, Point, span_of_part
from v2t_models.progress import Progress, unreported
from v2t_models.results import FaceTrack, ViewMapping
from v2t_models.tracking.follow import TrackedFrame, follow
from v2t_models.tracking.landmarks import LIP_RINGS, MOUTH_ANCHOR, FaceView, generic_view
from v2t_models.tracking.subject import CrowdError, subject_of
from v2t_models.video.frames import Frame, read_frames
from v2t_models.video.source import Video
from v2t_models.views.sights import stretches_in, view_named
from v2t_models.views.view import followed_in_view

_RUN_IN = 1.0
"""Seconds that are tracked on either side of the part, for the tracker and the smoothing to settle."""
_ANCHOR = np.array([40.0, 19.0])
"""Where the stabilised view has the mean of `MOUTH_ANCHOR`."""
_TURN_SMOOTHING, _SHIFT_SMOOTHING = 0.12, 0.04
"""Seconds. Enlarged, the landmarks' jitter would look like movement."""
_SEARCH_INTERVAL = 0.5
"""Seconds."""


def mouth_track(
    video: Video,
    number: int,
    model: LipModel | None,
    faces: Sequence[FaceTrack] = (),
    progress: Progress = unreported,
) -> list[Mouth]:
    """A frame in which the face is absent, or is one of several with none chosen, is left out."""
    index = video.index
    start, end = span_of_part(number, index.duration)
    span = max(start - _RUN_IN, 0), min(end + _RUN_IN, index.duration)
    frames = read_frames(video, *span, progress)
    tracked = _by_model(model, video, frames, faces, span) if model else _by_generic_model(frames, faces)
    runs = (list(run) for seen, run in groupby(tracked, lambda each: bool(each.view or each.glimpse)) if seen)
    first, last = index.frames_of(start, end)
    return [mouth for run in runs for mouth in _mouths(run, index.times) if first <= mouth.frame <= last]


def _by_model(
    model: LipModel,
    video: Video,
    frames: Iterable[Frame],
    faces: Sequence[FaceTrack],
    span: tuple[float, float],
) -> list[TrackedFrame]:
    """A turned face is followed by the tracker of the view in which it is read."""
    tracked = {each.time: each for each in follow(model.face.tracker, frames, faces)}
    for start, end, choice in stretches_in(model, observe(model.face, tracked.values(), span), span):
        if isinstance(choice, ViewMapping) and (view := view_named(model, choice)):
            turned = followed_in_view(view.face.tracker, read_frames(video, start, end), faces)
            tracked |= {each.time: each for each in turned}
    return list(tracked.values())


def _by_generic_model(frames: Iterable[Frame], faces: Sequence[FaceTrack]) -> Iterator[TrackedFrame]:
    subject, mesh, next_search = subject_of(faces), None, 0.0
    for frame in frames:
        mesh = mesh and subject.refitted(frame, mesh)
        if frame.time >= next_search:
            next_search = frame.time + _SEARCH_INTERVAL
            try:
                if mesh:
                    subject.check_alone(frame, mesh, ())
                mesh = mesh or subject.find(frame)
            except CrowdError:
                mesh = None
        yield TrackedFrame(frame.time, None, glimpse=mesh and generic_view(frame.rgb, mesh))


def _mouths(run: Sequence[TrackedFrame], times: Floats) -> Iterator[Mouth]:
    """Of frames that follow on, and all have a face."""
    views = [view for each in run if (view := each.view or each.glimpse)]
    step = float(np.median(np.diff([each.time for each in run]))) if len(run) > 1 else 1.0
    turns = _smoothed([view.to_frame[:, 0] for view in views], _TURN_SMOOTHING / step)
    anchors = _smoothed(
        [view.frame_shape[MOUTH_ANCHOR].mean(axis=0) for view in views], _SHIFT_SMOOTHING / step
    )
    for each, view, (a, b), anchor in zip(run, views, turns.tolist(), anchors, strict=True):
        x, y = (anchor - np.array([[a, -b], [b, a]]) @ _ANCHOR).tolist()
        transform = round(a, 4), round(b, 4), round(x, 2), round(y, 2)
        outer, inner = (_points(view, ring) for ring in LIP_RINGS)
        yield Mouth(int(np.searchsorted(times, each.time)), transform, outer, inner, each.view is not None)


def _smoothed(rows: Sequence[Floats], frames: float) -> Floats:
    smooth: Floats = gaussian_filter1d(np.array(rows, float), max(frames, 0.1), axis=0, mode="nearest")
    return smooth


def _points(view: FaceView, ring: Integers) -> tuple[Point, ...]:
    return tuple((round(x, 2), round(y, 2)) for x, y in view.frame_shape[ring].tolist())
