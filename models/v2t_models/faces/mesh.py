"""MediaPipe's face mesh (Kartynnik et al. 2019): 468 landmarks on any face that is roughly located."""

import math
from dataclasses import dataclass

import numpy as np

from v2t_models.arrays import Floats, Image
from v2t_models.faces import weights
from v2t_models.faces.detector import Detection, detect_faces
from v2t_models.faces.network import run_network
from v2t_models.geometry import box_around, overlap, sampled, similarity, transformed
from v2t_models.results import Box

_SIDE = 192
_MARGIN = 1.5
"""The model expects the face to fill two thirds of its view."""
_CENTRE = np.full(2, (_SIDE - 1) / 2)
_OUTER_EYE_CORNERS = 33, 263
_LIP_TOP, _LIP_BOTTOM = 0, 17
_FOREHEAD, _UNDER_NOSE = 151, 164


@dataclass(frozen=True)
class Mesh:
    points: Floats
    """(468, 2), pixels."""
    facing: Floats
    """(3,): the way that the face points, as a unit vector. Roll is left out, and (0, 0, 1) is head-on."""

    @property
    def box(self) -> Box:
        return box_around(self.points)

    @property
    def lip_height(self) -> float:
        """Pixels from the top of the upper lip to the bottom of the lower."""
        return math.dist(self.points[_LIP_TOP], self.points[_LIP_BOTTOM])


def find_meshes(rgb: Image) -> list[Mesh]:
    """Every face in the picture, likeliest first."""
    found: list[Mesh] = []
    for detection in detect_faces(rgb):
        rough = _fit(rgb, _view_of(detection))
        mesh = rough and refit_mesh(rgb, rough)
        if mesh and all(overlap(mesh.box, other.box) < 0.4 for other in found):
            found.append(mesh)
    return found


def refit_mesh(rgb: Image, near: Mesh) -> Mesh | None:
    """The face at about the place of `near`, or None if there is none."""
    right, left = near.points[list(_OUTER_EYE_CORNERS)]
    roll = math.atan2(left[1] - right[1], left[0] - right[0])
    origin = np.zeros(2)
    x, y, width, height = box_around(transformed(similarity(1, -roll, origin, origin), near.points))
    centre = similarity(1, roll, origin, origin) @ np.array([x + width / 2, y + height / 2, 1])
    return _fit(rgb, similarity(_MARGIN * max(width, height) / _SIDE, roll, _CENTRE, centre))


def _view_of(detection: Detection) -> Floats:
    x, y, width, height = detection.box
    centre = np.array([x + width / 2, y + height / 2])
    return similarity(_MARGIN * max(width, height) / _SIDE, detection.roll, _CENTRE, centre)


def _fit(rgb: Image, to_image: Floats) -> Mesh | None:
    view = sampled(rgb, to_image, (_SIDE, _SIDE))
    points, face_logit = run_network(weights.MESH, view * np.float32(1 / 255))
    if face_logit.item() < 0:
        return None
    solid = points.reshape(-1, 3).astype(np.float64)
    return Mesh(transformed(to_image, solid[:, :2] - 0.5), _facing(solid))


def _facing(solid: Floats) -> Floats:
    """The normal of the upper face, which speech does not move. `solid` is (468, 3), upright, with depth."""
    right, left = solid[list(_OUTER_EYE_CORNERS)]
    normal = np.cross(left - right, solid[_UNDER_NOSE] - solid[_FOREHEAD])
    unit: Floats = normal / np.linalg.norm(normal)
    return unit
