"""Whether the picture of a face carries on from the one a moment before.

This is cut detection with the head's motion taken out. It compares coarse light and shade, at one place in
one clip, a few seconds apart at most. Nothing is kept, and it cannot find a person anywhere else.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from v2t_models.arrays import Floats, Image
from v2t_models.faces.mesh import Mesh, refit_mesh
from v2t_models.geometry import overlap, sampled, similarity
from v2t_models.tracking.landmarks import RIGID, mesh_shape
from v2t_models.video.frames import Frame

LOOK_INTERVAL = 0.198
"""Seconds: the survey looks at the first frame that comes this long after its last look."""
STEADY = 0.88
"""The least correlation of two face patterns that shows continuity on its own."""
_JOLTED_FACE, _JOLTED_HEAD = 0.8, 0.82
"""The least correlations across a jump cut. The head's is no use alone, as the background may be most of it."""

_SIDE = 32
_FACE_SPAN, _HEAD_SPAN = 5.2, 8.5
"""The side of a pattern, in root mean square distances of the rigid landmarks from their centre."""
_LIGHT_BLUR = 8.0
"""Pixels of the pattern. What is smoother than this is taken to be the light."""
_SETTLED = 0.85
"""The overlap of a mesh with its starting place above which fitting it again would not move it."""


@dataclass(frozen=True)
class Snapshot:
    """One face in one frame."""

    time: float
    mesh: Mesh
    face: Floats
    head: Floats

    def likeness(self, other: "Snapshot") -> float:
        return float(self.face @ other.face)

    def survives_jolt(self, other: "Snapshot") -> bool:
        return self.likeness(other) >= _JOLTED_FACE and bool(self.head @ other.head >= _JOLTED_HEAD)


def snapshot(frame: Frame, mesh: Mesh) -> Snapshot:
    rigid = mesh_shape(mesh)[RIGID]
    return Snapshot(frame.time, mesh, face_pattern(frame.rgb, rigid), _pattern(frame.rgb, rigid, _HEAD_SPAN))


def snapshot_near(frame: Frame, near: Mesh) -> Snapshot | None:
    """Of the face at about the place of `near`, if there is one."""
    mesh = refit_mesh(frame.rgb, near)
    if mesh and overlap(mesh.box, near.box) < _SETTLED:
        mesh = refit_mesh(frame.rgb, mesh)
    return snapshot(frame, mesh) if mesh else None


def face_pattern(image: Image, rigid: Floats) -> Floats:
    """A dot product of two is a correlation. `rigid` is the `RIGID` landmarks, in pixels of `image`."""
    return _pattern(image, rigid, _FACE_SPAN)


def _pattern(image: Image, rigid: Floats, span: float) -> Floats:
    centre, (across, down) = rigid.mean(axis=0), rigid[1] - rigid[0]
    scale = span * math.sqrt(rigid.var(axis=0).sum()) / _SIDE
    to_image = similarity(scale, math.atan2(down, across), np.full(2, (_SIDE - 1) / 2), centre)
    picture = sampled(image, to_image, (_SIDE, _SIDE))
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY) if picture.ndim == 3 else picture
    levels = np.log(cv2.GaussianBlur(grey.astype(np.float32), (0, 0), 0.7) + 20)
    shade = (levels - cv2.GaussianBlur(levels, (0, 0), _LIGHT_BLUR)).ravel()
    shade -= shade.mean()
    unit: Floats = shade / (np.linalg.norm(shade) + 1e-3)
    return unit
