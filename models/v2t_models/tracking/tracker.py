"""A person's tracker.

By default it is a flock for each landmark at each resolution, held together by a shape model. AAM fitting may
refine the flocks' result or take their place, and so may the generic model.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from v2t_models.arrays import Floats, Image, Picture
from v2t_models.faces.mesh import mesh_at
from v2t_models.fitting.face_aam import FaceAam, train_face_aam
from v2t_models.geometry import centroid, inverted, sampled, scale_of, similarity, transformed
from v2t_models.kernel import kernel
from v2t_models.parallel import mapped
from v2t_models.progress import Progress, unreported
from v2t_models.recipe import TrackerKind
from v2t_models.tracking.landmarks import TRACKED, VIEW_SIZE, FaceView, mesh_shape, rigid_pose, view_of
from v2t_models.tracking.linear_predictor import predict, train_flock, windows
from v2t_models.tracking.shape_model import ShapeModel, nearest_shape, train_shape_model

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
_AAM_STRIDE = 3
"""The AAM learns from one rendering in so many."""
_MESH_CENTRE, _MESH_HEIGHT = (71.5, 68.0, 1.0), 126.0
"""Of the generic mesh of a usual face, in the view."""


@dataclass(frozen=True)
class Tracker:
    flocks: Floats
    """(stages, landmarks, 2, WINDOW). Empty in the kinds that have none."""
    shapes: ShapeModel
    mean_thumbnail: Floats
    kind: TrackerKind = "predictors"
    aam: FaceAam | None = None
    template: Image | None = None
    """The mean view, in a tracker that must find the face with no generic model."""

    def view_at(self, image: Picture, shape: Floats) -> FaceView:
        """With the eyes and nose of `shape` at their usual places."""
        return view_of(image, shape, rigid_pose(self.shapes.mean, shape))


@dataclass(frozen=True)
class Step:
    """The tracker's result on one frame."""

    view: FaceView
    thumbnail: Floats
    """The face's coarse pattern of light and shade, scaled so that a dot product is a correlation."""


def track(tracker: Tracker, image: Picture, start: Floats) -> Step:
    """Find the landmarks in `image`, from `start`: (landmarks, 2), pixels, near the truth."""
    view = tracker.view_at(image, start)
    pyramid, shape, shapes = pyramid_of(view.picture), view.shape, tracker.shapes
    if tracker.kind == "generic":
        if (meshed := _meshed(image, view)) is None:
            return Step(view, np.zeros_like(tracker.mean_thumbnail))
        shape = meshed
    if len(tracker.flocks):
        shape = _predicted(tracker.flocks, tuple(pyramid), shape, shapes.mean, shapes.pca.modes)
    if tracker.aam and tracker.kind != "predictors":
        shape = tracker.aam.fit(pyramid, shape, near=tracker.kind == "refined")[:TRACKED]
    return Step(FaceView(view.picture, shape, view.to_frame), _thumbnail(pyramid, shape))


@kernel
def _predicted(
    flocks: Floats, pyramid: tuple[Image, ...], shape: Floats, mean: Floats, modes: Floats
) -> Floats:
    """At each stage the flocks move the landmarks, and the shape model holds them together."""
    for stage, (level, _) in enumerate(_STAGES):
        moved = predict(flocks[stage], pyramid[level], shape / 2**level) * 2**level
        shape = nearest_shape(moved, mean, modes)
    return shape


def raw_landmarks(tracker: Tracker, images: Iterable[Image], start: Floats) -> Floats:
    """(images, landmarks, 2), pixels: the tracker from frame to frame, with no check and no rescue.

    A tracker that is lost stays so, unless it finds its own way back. Once it has shrunk to nothing or grown
    past the picture, the landmarks are NaN.
    """
    shapes = []
    for image in images:
        alive = 1 < np.ptp(start, axis=0).max() < 2 * max(image.shape)
        start = track(tracker, image, start).view.frame_shape if alive else np.full_like(start, np.nan)
        shapes.append(start)
    return np.array(shapes)


def train_tracker(
    key_frames: Sequence[FaceView],
    seed: int,
    progress: Progress = unreported,
    kind: TrackerKind = "predictors",
    unaided: bool = False,
) -> Tracker:
    """Learn to undo known displacements of the key frames, seen as other cameras might show them.

    An `unaided` tracker also learns to find the face. It, and any that fits an AAM, needs the surrounds.
    """
    rng = np.random.default_rng(seed)
    shapes = train_shape_model(np.array([view.shape for view in key_frames]), _SHAPE_MODES)
    # In key-frame order, so that flocks are selected on frames that their members were not fitted to.
    order = [count * len(key_frames) // _RENDERINGS for count in range(_RENDERINGS)]
    renderings = [
        _rendering(key_frames[index].picture, key_frames[index].whole_shape, rng) for index in order
    ]

    def train_one(task: tuple[int, int]) -> Floats:
        stage, landmark = task
        own_rng = np.random.default_rng([seed, stage, landmark])
        return train_flock(*_examples(renderings, landmark, *_STAGES[stage], own_rng), own_rng)

    layout = len(_STAGES) if kind in ("predictors", "refined") else 0, len(shapes.mean)
    flocks = np.array(mapped(train_one, [(stage, mark) for stage, mark in np.ndindex(layout)], progress))
    thumbnail = _unit(
        np.mean([_thumbnail(pyramid, shape[:TRACKED]) for pyramid, shape in renderings], axis=0), 1e-6
    )
    aam = _train_aam(renderings[::_AAM_STRIDE], rng) if unaided or kind in ("aam", "refined") else None
    template = np.mean([view.picture for view in key_frames], axis=0).astype(np.uint8) if unaided else None
    return Tracker(flocks.reshape(*layout, *flocks.shape[1:]), shapes, thumbnail, kind, aam, template)


def _train_aam(renderings: list[tuple[list[Image], Floats]], rng: np.random.Generator) -> FaceAam:
    """Light from one side or from above must be among the changes of appearance that fitting ignores."""
    across, down = np.meshgrid(*(np.linspace(-1, 1, side, dtype=np.float32) for side in VIEW_SIZE))
    lights = (
        np.exp(across * x + down * y - 0.2) for x, y in rng.normal(0, 0.4, (len(renderings), 2)).tolist()
    )
    lit = ((pyramid[0] * light).clip(0, 255) for (pyramid, _), light in zip(renderings, lights, strict=True))
    pyramids = [pyramid_of(picture.astype(np.uint8)) for picture in lit]
    return train_face_aam(pyramids, np.array([shape for _, shape in renderings]))


def _meshed(image: Picture, view: FaceView) -> Floats | None:
    """The generic model's landmarks, in pixels of the view."""
    rgb = image if len(image.shape) == 3 else cv2.cvtColor(image[:, :], cv2.COLOR_GRAY2RGB)
    pose = view.to_frame
    mesh = mesh_at(
        rgb, pose @ _MESH_CENTRE, _MESH_HEIGHT * scale_of(pose), math.atan2(pose[1, 0], pose[0, 0])
    )
    return transformed(inverted(pose), mesh_shape(mesh)) if mesh else None


def pyramid_of(grey: Image) -> list[Image]:
    half = cv2.pyrDown(grey)
    return [grey, half, cv2.pyrDown(half)]


def _thumbnail(pyramid: list[Image], shape: Floats) -> Floats:
    """Light from one side is a slope across the face, which adding the mirror image takes out."""
    x, y = centroid(shape).tolist()
    face = cv2.getRectSubPix(pyramid[2], _THUMBNAIL_SIZE, (x / 4, y / 4 - 2), None, cv2.CV_32F)
    return _unit(np.asarray(face + face[:, ::-1], np.float32).ravel() / 2, _FAINT)


@kernel
def _unit(values: Floats, floor: float) -> Floats:
    centred = values - np.float32(values.mean())
    unit: Floats = centred / np.float32(np.sqrt((centred * centred).sum() + len(values) * floor**2))
    return unit


def _rendering(grey: Image, shape: Floats, rng: np.random.Generator) -> tuple[list[Image], Floats]:
    """A key frame a little turned and scaled, in other light, blurred and noisy; and its true shape."""
    centre = shape[:TRACKED].mean(axis=0)
    to_key_frame = similarity(rng.lognormal(0, 0.03), rng.normal(0, 0.03), centre, centre + rng.random(2))
    picture = sampled(grey, to_key_frame, VIEW_SIZE).astype(np.float32) / 255
    picture = picture ** np.float32(rng.lognormal(0, 0.2)) * np.float32(rng.uniform(130, 255))
    picture += rng.standard_normal(picture.shape, np.float32) * np.float32(rng.uniform(0, 6))
    blurred = cv2.GaussianBlur(picture, (0, 0), 0.1 + 1.7 * rng.random() ** 2)
    return pyramid_of(blurred.clip(0, 255).astype(np.uint8)), transformed(inverted(to_key_frame), shape)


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
