"""A person's tracker: a flock for each landmark at each resolution, held together by a shape model."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from v2t_models.arrays import Floats, Image
from v2t_models.geometry import fit_similarity, inverted, sampled, similarity, transformed
from v2t_models.parallel import mapped
from v2t_models.progress import Progress, unreported
from v2t_models.tracking.landmarks import RIGID, VIEW_SIZE, FaceView, view_of
from v2t_models.tracking.linear_predictor import predict, train_flock, windows
from v2t_models.tracking.shape_model import ShapeModel, train_shape_model

# Coarse to fine: how many times the view is halved, and the spread of the errors that the stage learns to
# correct, in pixels of the view.
_STAGES = (2, 5.0), (1, 2.0), (0, 1.0)
_SHAPE_MODES = 14
_RENDERINGS = 1200
_STARTS = 4
"""Wrong starting points on each rendering."""
_THUMBNAIL_SIZE = 16, 20
"""Eyes to chin, in the coarsest picture."""
_FAINT = 3.0
"""Grey levels. A face with less contrast is a ghost in a damaged picture, and correlates with nothing."""


@dataclass(frozen=True)
class Tracker:
    flocks: Floats
    """(stages, landmarks, 2, WINDOW)."""
    shapes: ShapeModel
    mean_thumbnail: Floats


@dataclass(frozen=True)
class Step:
    """The tracker's result on one frame."""

    view: FaceView
    thumbnail: Floats
    """The face's coarse pattern of light and shade, scaled so that a dot product is a correlation."""


def track(tracker: Tracker, image: Image, start: Floats) -> Step:
    """Find the landmarks in `image`, from `start`: (landmarks, 2), pixels, near the truth."""
    view = view_of(image, start, fit_similarity(tracker.shapes.mean[RIGID], start[RIGID]))
    pyramid, shape = _pyramid(view.picture), view.shape
    for (level, _), flocks in zip(_STAGES, tracker.flocks, strict=True):
        shape = tracker.shapes.nearest(predict(flocks, pyramid[level], shape / 2**level) * 2**level)
    return Step(FaceView(view.picture, shape, view.to_frame), _thumbnail(pyramid, shape))


def train_tracker(key_frames: Sequence[FaceView], seed: int, progress: Progress = unreported) -> Tracker:
    """Learn to undo known displacements of the key frames, seen as other cameras might show them."""
    rng = np.random.default_rng(seed)
    shapes = train_shape_model(np.array([view.shape for view in key_frames]), _SHAPE_MODES)
    # In key-frame order, so that flocks are selected on frames that their members were not fitted to.
    order = [count * len(key_frames) // _RENDERINGS for count in range(_RENDERINGS)]
    renderings = [_rendering(key_frames[index].picture, key_frames[index].shape, rng) for index in order]

    def train_one(task: tuple[int, int]) -> Floats:
        stage, landmark = task
        own_rng = np.random.default_rng([seed, stage, landmark])
        return train_flock(*_examples(renderings, landmark, *_STAGES[stage], own_rng), own_rng)

    layout = len(_STAGES), len(shapes.mean)
    flocks = np.array(mapped(train_one, [(stage, mark) for stage, mark in np.ndindex(layout)], progress))
    thumbnail = _unit(np.mean([_thumbnail(*rendering) for rendering in renderings], axis=0))
    return Tracker(flocks.reshape(*layout, *flocks.shape[1:]), shapes, thumbnail)


def _pyramid(grey: Image) -> list[Image]:
    half = cv2.pyrDown(grey)
    return [grey, half, cv2.pyrDown(half)]


def _thumbnail(pyramid: list[Image], shape: Floats) -> Floats:
    """Light from one side is a slope across the face, which adding the mirror image takes out."""
    face = cv2.getRectSubPix(
        pyramid[2], _THUMBNAIL_SIZE, (shape.mean(axis=0) / 4 - (0, 2)).tolist(), None, cv2.CV_32F
    )
    return _unit(np.asarray(face + face[:, ::-1], np.float32).ravel() / 2, _FAINT)


def _unit(values: Floats, floor: float = 1e-6) -> Floats:
    centred = values - values.mean()
    unit: Floats = centred / np.sqrt(centred @ centred + len(values) * floor**2)
    return unit


def _rendering(grey: Image, shape: Floats, rng: np.random.Generator) -> tuple[list[Image], Floats]:
    """A key frame a little turned and scaled, in other light, blurred and noisy; and its true shape."""
    centre = shape.mean(axis=0)
    to_key_frame = similarity(rng.lognormal(0, 0.03), rng.normal(0, 0.03), centre, centre + rng.random(2))
    picture = sampled(grey, to_key_frame, VIEW_SIZE).astype(np.float32) / 255
    picture = picture ** np.float32(rng.lognormal(0, 0.2)) * np.float32(rng.uniform(130, 255))
    picture += rng.standard_normal(picture.shape, np.float32) * np.float32(rng.uniform(0, 6))
    blurred = cv2.GaussianBlur(picture, (0, 0), 0.1 + 1.7 * rng.random() ** 2)
    return _pyramid(blurred.clip(0, 255).astype(np.uint8)), transformed(inverted(to_key_frame), shape)


def _examples(
    renderings: list[tuple[list[Image], Floats]],
    landmark: int,
    level: int,
    spread: float,
    rng: np.random.Generator,
) -> tuple[Floats, Floats]:
    """Windows that miss the landmark, and the displacements that would correct them."""
    truths = np.array([shape[landmark] for _, shape in renderings])[:, None] / 2**level
    starts = truths + rng.normal(0, spread / 2**level, (len(renderings), _STARTS, 2))
    found = [windows(pyramid[level], points) for (pyramid, _), points in zip(renderings, starts, strict=True)]
    centres = np.array([centres for _, centres in found])
    return np.concatenate([values for values, _ in found]), (truths - centres).reshape(-1, 2)
