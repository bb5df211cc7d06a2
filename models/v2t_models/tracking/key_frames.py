"""Key frames that are chosen and labelled automatically, so that nobody has to mark a landmark."""

from collections.abc import Iterable, Sequence
from itertools import compress

import numpy as np
from sklearn.cluster import kmeans_plusplus

from v2t_models.arrays import Floats
from v2t_models.results import FaceTrack
from v2t_models.tracking.landmarks import FaceView, Found, generic_view
from v2t_models.tracking.subject import subject_of
from v2t_models.tracking.tracker import Tracker
from v2t_models.video.frames import Frame

_KEY_FRAMES = 300
_TYPICAL = 0.6
"""The least correlation with the median face. The generic model also labels ghosts in damaged video."""


def labelled_views(
    frames: Iterable[Frame], interval: float, chosen: Sequence[FaceTrack] = (), unaided: Tracker | None = None
) -> list[FaceView]:
    """The face about every `interval` seconds, as the `unaided` tracker or else the generic model places it.

    With no face chosen, raises `face_not_chosen` if a search finds several.
    """
    subject = subject_of(chosen, unaided)
    views: list[FaceView] = []
    mesh: Found | None = None
    due: float | None = None
    for frame in frames:
        due = frame.time if due is None else due
        if frame.time < due:
            continue
        due += interval
        mesh = (mesh and subject.refitted(frame, mesh)) or subject.find(frame)
        if mesh:
            views.append(generic_view(frame.picture, mesh))
    return views


def typical_views(views: Sequence[FaceView]) -> list[FaceView]:
    """Those that look like the rest. At least half are kept."""
    coarse = np.array([view.picture[36:116:4, 40:104:4].ravel() for view in views], np.float32)
    coarse -= coarse.mean(axis=1, keepdims=True)
    coarse /= np.linalg.norm(coarse, axis=1, keepdims=True) + 1e-3
    median = np.median(coarse, axis=0)
    likeness = coarse @ median / (np.linalg.norm(median) + 1e-3)
    return list(compress(views, likeness >= min(_TYPICAL, np.median(likeness))))


def choose_key_frames(
    views: Sequence[FaceView], seed: int, marked: Sequence[FaceView] = ()
) -> list[FaceView]:
    """The `marked`, and views far apart in shape, so that rare mouth shapes and poses are learned too."""
    chosen = far_apart([view.shape for view in views], _KEY_FRAMES, seed)
    kept = [*(views[index] for index in chosen), *marked]
    return [kept[place] for place in np.random.default_rng(seed).permutation(len(kept))]


def far_apart(shapes: Sequence[Floats], count: int, seed: int) -> list[int]:
    """The places of at most `count` of the shapes."""
    flat = np.reshape(shapes, (len(shapes), -1))
    return list(kmeans_plusplus(flat, min(count, len(shapes)), random_state=seed)[1].tolist())
