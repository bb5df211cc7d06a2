"""Whether the picture of a face carries on from the one a moment before.

This is cut detection with the head's motion taken out. It compares coarse light and shade, at one place in
one clip, a few seconds apart at most. Nothing is kept, and it cannot find a person anywhere else.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from v2t_models.arrays import Floats, Image, Picture
from v2t_models.faces.mesh import Mesh, refit_mesh
from v2t_models.geometry import centroid, overlap, sampled, similarity
from v2t_models.kernel import kernel
from v2t_models.tracking.landmarks import RIGID, mesh_shape
from v2t_models.video.frames import Frame

LOOK_INTERVAL = 0.198
"""Seconds: the survey looks at the first frame that comes this long after its last look."""
STEADY = 0.91
"""The least likeness that shows continuity wherever it is found."""
JOLTED = 0.87
"""The least likeness across a jump cut, where no other face is near."""

_SIDE, _SPAN = 32, 4.4
"""A pattern's side: in cells, and in root mean square distances of the rigid landmarks from their centre."""
_DROP = 5
"""Rows by which the oval lies below the square."""
_CENTRE = np.array([15.5, 18.5])
"""Of the rigid landmarks, in the square."""
_SETTLED = 0.85
"""The overlap of a mesh with its starting place above which fitting it again would not move it."""


def _blur(cells: int, spread: float) -> Floats:
    """A Gaussian blur down the columns, as a matrix. On so few cells, a product costs less than a filter."""
    return np.asarray(cv2.GaussianBlur(np.eye(cells, dtype=np.float32), (1, 0), 0, sigmaY=spread), np.float32)


def _region(weights: Floats, light: float) -> tuple[Floats, Floats, Floats]:
    """Its weights, a blur of `light` cells, and the weights under that blur."""
    blur = _blur(_SIDE, light)
    return weights, blur, blur @ weights @ blur.T


_SOFTENING_DOWN, _SOFTENING_ACROSS = _blur(_SIDE + _DROP, 0.7), _blur(_SIDE, 0.7)
_OFFSETS = np.arange(_SIDE, dtype=np.float32) - (_SIDE - 1) / 2
_SQUARE = _region(np.ones((_SIDE, _SIDE), np.float32), light=8)
_OVAL = _region((6 * (1 - np.hypot.outer(_OFFSETS / 16, _OFFSETS / 12))).clip(0, 1), light=3)


@dataclass(frozen=True)
class Snapshot:
    """One face in one frame."""

    time: float
    mesh: Mesh
    pattern: Floats

    def likeness(self, other: "Snapshot") -> float:
        return float(self.pattern @ other.pattern)


def snapshot(frame: Frame, mesh: Mesh) -> Snapshot:
    return Snapshot(frame.time, mesh, face_pattern(frame.picture, mesh_shape(mesh)[RIGID]))


def snapshot_near(frame: Frame, near: Mesh) -> Snapshot | None:
    """Of the face at about the place of `near`, if there is one."""
    mesh = refit_mesh(frame.picture, near)
    if mesh and overlap(mesh.box, near.box) < _SETTLED:
        mesh = refit_mesh(frame.picture, mesh)
    return snapshot(frame, mesh) if mesh else None


def face_pattern(image: Picture, rigid: Floats) -> Floats:
    """A dot product of two is a correlation. `rigid` is the `RIGID` landmarks, in pixels of `image`.

    Half of it is a square that takes in the head's outline, which a bold background can swamp. The other half
    is an oval within the face, in which most faces are much alike. A cut must slip past both.
    """
    return _pattern(sampled(image, _pose(rigid), (_SIDE, _SIDE + _DROP), grey=True))


@kernel
def _pose(rigid: Floats) -> Floats:
    across, down = rigid[1] - rigid[0]
    scale = _SPAN * math.sqrt(rigid[:, 0].var() + rigid[:, 1].var()) / _SIDE
    return similarity(scale, math.atan2(down, across), _CENTRE, centroid(rigid))


def _pattern(grey: Image) -> Floats:
    levels = np.log(_SOFTENING_DOWN @ grey.astype(np.float32) @ _SOFTENING_ACROSS.T + 20)
    halves = _shade(levels[:_SIDE], *_SQUARE), _shade(levels[_DROP:], *_OVAL)
    return np.concatenate(halves) / math.sqrt(2)


@kernel
def _shade(levels: Floats, weights: Floats, light: Floats, cover: Floats) -> Floats:
    """A unit vector. What the blur `light` leaves is taken to be the light, and left out."""
    shade = (levels - light @ (levels * weights) @ light.T / cover) * weights
    shade -= weights * (shade.sum() / weights.sum())
    unit: Floats = shade.ravel() / np.float32(np.sqrt((shade * shade).sum()) + 1e-3)
    return unit
