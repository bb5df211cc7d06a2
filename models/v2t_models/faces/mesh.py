"""MediaPipe's face mesh (Kartynnik et al. 2019): 468 landmarks on any face that is roughly located."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Protocol

import numpy as np

from v2t_models.arrays import Floats, Picture
from v2t_models.faces import weights
from v2t_models.faces.detector import Window, detect_faces, window_around, windows_of
from v2t_models.faces.network import as_input, run_network
from v2t_models.geometry import box_around, centre_of, centred_in, sampled, scale_of, similarity, transformed
from v2t_models.kernel import kernel
from v2t_models.results import Box

_SIDE = 192
_MARGIN = 1.5
"""The model expects the face to fill two thirds of its view."""
_CENTRE = np.full(2, (_SIDE - 1) / 2)
_OUTER_EYE_CORNERS = 33, 263
_LIP_TOP, _LIP_BOTTOM = 0, 17
_FOREHEAD, _UNDER_NOSE = 151, 164


class Boxed(Protocol):
    @property
    def box(self) -> Box: ...


@dataclass(frozen=True)
class Mesh:
    points: Floats
    """(468, 2), pixels."""
    facing: Floats
    """(3,): the way that the face points, as a unit vector. Roll is left out, and (0, 0, 1) is head-on."""
    depths: Floats
    """(468,), pixels behind the middle of the head."""

    @cached_property
    def box(self) -> Box:
        return box_around(self.points)

    @property
    def lip_height(self) -> float:
        """Pixels from the top of the upper lip to the bottom of the lower."""
        return math.dist(self.points[_LIP_TOP], self.points[_LIP_BOTTOM])

    @property
    def roll(self) -> float:
        """Radians, of the line through the eyes. Clockwise in the picture is positive."""
        right, left = (self.points[corner] for corner in _OUTER_EYE_CORNERS)
        return math.atan2(left[1] - right[1], left[0] - right[0])

    def moved(self, shift: Floats) -> "Mesh":
        return replace(self, points=self.points + shift)


def find_meshes(
    picture: Picture, windows: Iterable[Window] | None = None, known: Sequence[Mesh] = ()
) -> list[Mesh]:
    """Every face in the `windows`, or in the whole picture, that is not `known`. Likeliest first."""
    found = list(known)
    for detection in detect_faces(picture, windows_of(picture) if windows is None else windows):
        mesh = None if is_among(detection.box, found) else mesh_in(picture, detection.box, detection.roll)
        if mesh and not is_among(mesh.box, found):
            found.append(mesh)
    return found[len(known) :]


def meshes_near(picture: Picture, box: Box) -> list[Mesh]:
    return find_meshes(picture, [window_around(picture, box)])


def is_among(box: Box, meshes: Iterable[Boxed]) -> bool:
    """Whether the box is on one of these faces. No two faces can be seen with one centred in the other."""
    return any(centred_in(box, mesh.box) or centred_in(mesh.box, box) for mesh in meshes)


def mesh_in(picture: Picture, box: Box, roll: float = 0.0) -> Mesh | None:
    """The face that about fills the box, or None if there is none."""
    rough = mesh_at(picture, centre_of(box), max(box[2:]), roll)
    return rough and refit_mesh(picture, rough)


def mesh_at(picture: Picture, centre: Floats, height: float, roll: float) -> Mesh | None:
    """One run of the model, on a face whose place is known."""
    return _fit(picture, similarity(_MARGIN * height / _SIDE, roll, _CENTRE, centre))


def refit_mesh(picture: Picture, near: Mesh) -> Mesh | None:
    """The face at about the place of `near`, or None if there is none."""
    return _fit(picture, _view_around(near.points, near.roll))


@kernel
def _view_around(points: Floats, roll: float) -> Floats:
    """The transform from the model's view to the picture."""
    origin = np.zeros(2)
    left, top, width, height = box_around(transformed(similarity(1.0, -roll, origin, origin), points))
    scale = _MARGIN * max(width, height) / _SIDE
    return similarity(scale, roll, _CENTRE - np.array((left + width / 2, top + height / 2)) / scale, origin)


def _fit(picture: Picture, to_image: Floats) -> Mesh | None:
    view = sampled(picture, to_image, (_SIDE, _SIDE))
    points, face_logit = run_network(weights.MESH, as_input(view, 0.0))
    if face_logit.item() < 0:
        return None
    solid = points.reshape(-1, 3).astype(np.float64)
    return Mesh(transformed(to_image, solid[:, :2] - 0.5), _facing(solid), solid[:, 2] * scale_of(to_image))


def _facing(solid: Floats) -> Floats:
    """The normal of the upper face, which speech does not move. `solid` is (468, 3), upright, with depth."""
    right, left = solid[list(_OUTER_EYE_CORNERS)]
    normal = np.cross(left - right, solid[_UNDER_NOSE] - solid[_FOREHEAD])
    unit: Floats = normal / np.linalg.norm(normal)
    return unit
