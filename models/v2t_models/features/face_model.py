"""What is learned of how a person looks, before anything of how they speak."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from v2t_models.arrays import Floats
from v2t_models.features.aam import Aam, train_aam
from v2t_models.features.baseline import Baseline, train_baseline
from v2t_models.features.mouth import mouth_picture, standardised
from v2t_models.features.normalisation import Normaliser, train_normaliser
from v2t_models.progress import Progress
from v2t_models.tracking.key_frames import choose_key_frames
from v2t_models.tracking.landmarks import FaceView
from v2t_models.tracking.tracker import Tracker, track, train_tracker


@dataclass(frozen=True)
class FaceModel:
    tracker: Tracker
    aam: Aam
    normaliser: Normaliser
    mean_mouth: Floats
    """(pixels,), of the standardised pictures."""
    baseline: Baseline


def train_face_model(
    views: Sequence[FaceView],
    seed: int,
    progress: Progress,
    tracker: Tracker | None = None,
    variance: float | None = None,
) -> FaceModel:
    """`views` have first landmarks. With no `tracker` given, the default one is learned from them."""
    tracker = tracker or train_tracker(choose_key_frames(views, seed), seed, progress)
    # The rest learn from the tracker's own landmarks, since those are what they will be given.
    tracked = [replace(track(tracker, view.picture, view.shape).view, facing=view.facing) for view in views]
    aam = train_aam(tracked, variance)
    normaliser = train_normaliser(aam.fit(tracked)[0])
    mouths = np.array([mouth_picture(view, tracker.shapes.mean) for view in tracked])
    baseline = train_baseline(tracked, tracker.shapes.mean, seed)
    return FaceModel(tracker, aam, normaliser, standardised(mouths).mean(axis=0), baseline)
