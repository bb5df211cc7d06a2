"""The landmarks that are tracked, and the upright view of the face in which they are tracked."""

import math
from dataclasses import dataclass, replace

import numpy as np

from v2t_models.arrays import Floats, Image, Integers, Picture
from v2t_models.faces.mesh import Mesh
from v2t_models.geometry import box_around, fit_similarity, inverted, sampled, similarity, transformed
from v2t_models.kernel import kernel
from v2t_models.results import Box

# Each part's points in the generic mesh.
_PARTS = {
    "eyes": (33, 263, 133, 362),
    "bridge": (168, 195),
    "nose": (98, 2, 327),
    "outer lips": (0, 17, 61, 291, 40, 37, 267, 270, 321, 314, 84, 91),
    "inner lips": (13, 14, 81, 311, 402, 178),
    "cheeks and chin": (207, 427, 210, 430, 140, 369, 175),
    "eyelids": (159, 386, 145, 374),
    "eyebrows": (70, 300, 105, 334, 107, 336),
    "tip of the nose": (4,),
    "outline": (234, 454, 58, 288, 150, 379, 152),
}
_IN_MESH = [point for points in _PARTS.values() for point in points]
TRACKED = _IN_MESH.index(_PARTS["eyelids"][0])
"""How many landmarks a shape has. The rest, its surround, serve only the AAM of the whole face."""


def _indices(*parts: str) -> Integers:
    return np.array([_IN_MESH.index(point) for part in parts for point in _PARTS[part]])


RIGID = _indices("eyes", "bridge", "nose")
"""Speech does not move these, so they give the head's pose."""
MOUTH = _indices("nose", "outer lips", "inner lips", "cheeks and chin")
LIP_TOP, LIP_BOTTOM = _indices("outer lips")[:2]
LIP_RINGS = (
    _indices("outer lips")[[2, 4, 5, 0, 6, 7, 3, 8, 9, 1, 10, 11]],
    _indices("inner lips")[[2, 0, 3, 4, 1, 5]],
)
"""The outer and the inner edge of the lips, each in order."""
MOUTH_ANCHOR = np.append(_indices("nose"), _indices("outer lips")[2:4])
"""The base of the nose and the mouth's corners, whose mean hardly moves as the jaw does."""
SUB_MODELS = {
    "eyes": _indices("eyes", "eyelids"),
    "eyebrows": _indices("eyebrows"),
    "nose": _indices("bridge", "nose", "tip of the nose"),
    "outline": _indices("outline"),
    "lips": MOUTH,
}
_RIGHT_EYE, _LEFT_EYE = _indices("eyes")[:2]
_BRIDGE = _indices("bridge")[0]

VIEW_SIZE = 144, 160
"""(width, height), pixels."""
EYE_SPAN = 64.0
"""Pixels of the view between the outer corners of the eyes."""
_BETWEEN_EYES = np.array([71.5, 44.0])
_BRIDGE_TO_LIP = 51.0
"""Pixels of the view, in a face that is too far turned for its eyes to give its size."""


@dataclass(frozen=True)
class FaceView:
    """One face in one frame, upright and at a fixed size."""

    picture: Image
    """Grey bytes. Many cameras give no colour, and it did not help where they do."""
    shape: Floats
    """(landmarks, 2), pixels of `picture`."""
    to_frame: Floats
    """The transform from `picture` to the frame."""
    facing: Floats | None = None
    """As `Mesh.facing`, from the generic model's latest look at the face, if it has had one."""
    surround: Floats | None = None
    """The landmarks after the `TRACKED` ones, in a view that can serve as a key frame."""

    @property
    def frame_shape(self) -> Floats:
        return transformed(self.to_frame, self.shape)

    @property
    def whole_shape(self) -> Floats:
        """With the surround, if it has one."""
        return self.shape if self.surround is None else np.vstack([self.shape, self.surround])


@dataclass(frozen=True)
class Match:
    """A face that the person's own model found. It stands where the generic model's `Mesh` otherwise does."""

    points: Floats
    """(landmarks, 2), with the surround, pixels of the frame."""
    facing: None = None

    @property
    def box(self) -> Box:
        return box_around(self.points)


Found = Mesh | Match


def mesh_shape(mesh: Found) -> Floats:
    """(TRACKED, 2), pixels of the frame."""
    return whole_mesh_shape(mesh)[:TRACKED]


def whole_mesh_shape(mesh: Found) -> Floats:
    return mesh.points if isinstance(mesh, Match) else mesh.points[_IN_MESH]


def lip_height(shape: Floats) -> float:
    """From the top of the upper lip to the bottom of the lower."""
    return math.dist(shape[LIP_TOP].tolist(), shape[LIP_BOTTOM].tolist())


def eye_level_pose(shape: Floats) -> Floats:
    """The transform from a view with level eyes to the frame that holds `shape`."""
    right, left = shape[_RIGHT_EYE], shape[_LEFT_EYE]
    roll = math.atan2(left[1] - right[1], left[0] - right[0])
    return similarity(math.dist(right, left) / EYE_SPAN, roll, _BETWEEN_EYES, (right + left) / 2)


def upright_pose(shape: Floats) -> Floats:
    """As `eye_level_pose`, but by the line from the top of the nose to the upper lip, which a profile has."""
    across, down = shape[LIP_TOP] - shape[_BRIDGE]
    scale, eyes = math.hypot(across, down) / _BRIDGE_TO_LIP, shape[[_RIGHT_EYE, _LEFT_EYE]].mean(axis=0)
    return similarity(scale, math.atan2(-across, down), _BETWEEN_EYES, eyes)


@kernel
def rigid_pose(upright: Floats, shape: Floats) -> Floats:
    """The transform that takes the eyes and nose of `upright` to those of `shape`."""
    return fit_similarity(upright[RIGID], shape[RIGID])


def view_of(image: Picture, shape: Floats, to_frame: Floats) -> FaceView:
    """`shape`, with or without its surround, is in pixels of `image`, which is grey or RGB."""
    grey = sampled(image, to_frame, VIEW_SIZE, grey=True)
    moved = transformed(inverted(to_frame), shape)
    return FaceView(
        grey, moved[:TRACKED], to_frame, surround=moved[TRACKED:] if len(moved) > TRACKED else None
    )


def generic_view(image: Picture, mesh: Found) -> FaceView:
    """The face as the generic model alone places it, or the search that stands in for it."""
    shape = whole_mesh_shape(mesh)
    pose = upright_pose(shape) if isinstance(mesh, Match) else eye_level_pose(shape)
    return replace(view_of(image, shape, pose), facing=mesh.facing)
