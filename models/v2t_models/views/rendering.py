"""Real footage as a camera at another angle would have seen it.

The picture is draped over a relief made from the generic mesh, and the relief is turned. What the real camera
did not see, such as the side of the head and the inside of the cheeks, is stretched from what it saw. The
light turns with the face, and the teeth and tongue lie on one surface.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial

import cv2
import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.spatial import Delaunay
from scipy.spatial.transform import Rotation

from v2t_models.arrays import Floats, Image, Integers
from v2t_models.faces.mesh import Mesh
from v2t_models.results import FaceTrack
from v2t_models.tracking.subject import subject_of
from v2t_models.video.frames import Frame
from v2t_models.views.raster import rasterised

# Points of the generic mesh, each ring in order.
_OUTLINE = [10, 297, 284, 389, 454, 361, 397, 379, 400, 152, 176, 150, 172, 132, 234, 162, 54, 67]
_OPENING = [78, 191, 80, 81, 82, 13, 312, 311, 310, 415, 308, 324, 318, 402, 317, 14, 87, 178, 88, 95]
_SURROUNDINGS = (1.12, 0.2), (1.35, 0.4), (8.0, 0.4)
"""Rings round the face, in sizes of its outline, and how far behind that each lies, in widths of the face."""
_CELLS_ACROSS_FACE = 56
_STEADYING = 1.5
"""Frames. The mesh's depths tremble, which a turned picture would show as movement."""


@dataclass(frozen=True)
class Viewpoint:
    yaw: float
    """Degrees by which the face is turned towards the picture's right."""
    pitch: float
    """Degrees by which it is turned up. A camera that is raised makes it negative."""
    relief: float = 1.0
    """Scales the mesh's depths."""
    mouth_depth: float = 0.05
    """How far the inside of the mouth lies behind the lips, in widths of the face."""
    distance: float = math.inf
    """Of the camera, in widths of the face."""
    backdrop: int | None = None
    """A grey level to put in place of the room."""


def with_meshes(frames: Iterable[Frame], faces: Sequence[FaceTrack] = ()) -> Iterator[tuple[Frame, Mesh]]:
    """The frames in which the generic model finds the face."""
    subject, mesh = subject_of(faces), None
    for frame in frames:
        if mesh := (mesh and subject.refitted(frame, mesh)) or subject.find(frame):
            yield frame, mesh


def rendered_frames(
    frames: Iterable[Frame], viewpoint: Viewpoint, faces: Sequence[FaceTrack] = ()
) -> list[Frame]:
    """All of a short clip. A frame with no face stays as it is."""
    clip = list(frames)
    drawn = {frame.time: frame for frame in turned(dict(with_meshes(clip, faces)), viewpoint)}
    return [drawn.get(frame.time, frame) for frame in clip]


def turned(meshes: Mapping[Frame, Mesh], viewpoint: Viewpoint) -> dict[Frame, Mesh]:
    """Frames that follow one another, each with its mesh's points where they then truly are."""
    if not meshes:
        return {}
    depths = gaussian_filter1d([mesh.depths for mesh in meshes.values()], _STEADYING, axis=0)
    solids = np.dstack([[mesh.points for mesh in meshes.values()], viewpoint.relief * depths])
    width = float(np.median([mesh.box[2] for mesh in meshes.values()]))
    heads = [_head(solid, width) for solid in solids]
    triangles = Delaunay(np.mean(heads, axis=0)[:, :2]).simplices
    pivots = gaussian_filter1d(solids.mean(axis=1), _STEADYING, axis=0)
    drawn = {}
    for (frame, mesh), solid, head, pivot in zip(meshes.items(), solids, heads, pivots, strict=True):
        project = partial(_projected, viewpoint, pivot, width)
        picture = frame.rgb if viewpoint.backdrop is None else _against(viewpoint.backdrop, frame.rgb, head)
        picture = _draped(picture, head, triangles, width, viewpoint.mouth_depth * width, project)
        drawn[Frame(frame.time, picture)] = replace(mesh, points=project(solid)[:, :2].copy())
    return drawn


def _head(solid: Floats, width: float) -> Floats:
    """The mesh's (468, 3) points, then the rings that stand for the rest of the head and the room."""
    outline = solid[_OUTLINE]
    middle = outline.mean(axis=0)
    rings = (
        middle + (outline - middle) * (size, size, 1 / size**4) + (0, 0, behind * width)
        for size, behind in _SURROUNDINGS
    )
    return np.vstack([solid, *rings])


def _projected(viewpoint: Viewpoint, pivot: Floats, width: float, points: Floats) -> Floats:
    """(points, 3), in pixels, as the new camera sees them."""
    turn = Rotation.from_euler("yx", [-viewpoint.yaw, -viewpoint.pitch], degrees=True).as_matrix()
    moved: Floats = (points - pivot) @ turn.T
    moved[:, :2] /= np.maximum(1 + moved[:, 2:] / (viewpoint.distance * width), 0.2)
    return moved + pivot


def _against(grey: int, picture: Image, head: Floats) -> Image:
    """The head alone, out to its last ring but one."""
    ring = np.rint(head[-2 * len(_OUTLINE) : -len(_OUTLINE), :2]).astype(np.int32)
    mask = cv2.fillPoly(np.zeros(picture.shape[:2], np.uint8), [ring], 1)
    return cv2.copyTo(picture, mask, np.full_like(picture, grey))


def _draped(
    picture: Image,
    head: Floats,
    triangles: Integers,
    width: float,
    mouth_depth: float,
    project: Callable[[Floats], Floats],
) -> Image:
    """Where the turned picture does not reach, there is the colour of its top left corner."""
    step = max(width / _CELLS_ACROSS_FACE, 1)
    rows, columns = (math.ceil(side / step) + 1 for side in picture.shape[:2])
    cells, cell_triangles = _grid(rows, columns)
    relief = _relief(head / (step, step, 1), triangles, (rows, columns), mouth_depth)
    corners = project(np.column_stack([step * cells, relief.ravel()]))
    sources = rasterised(corners, step * cells, cell_triangles, np.zeros((*picture.shape[:2], 2), np.float32))
    return cv2.remap(picture, sources, None, cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)


def _relief(head: Floats, triangles: Integers, size: tuple[int, int], mouth_depth: float) -> Floats:
    """(rows, columns) of depths. `head` has x and y in cells."""
    canvas = np.full((*size, 1), head[-1, 2], np.float32)
    relief = rasterised(head, head[:, 2:].copy(), triangles, canvas)[:, :, 0]
    opening = np.zeros(size, np.uint8)
    cv2.fillPoly(opening, [np.rint(16 * head[_OPENING, :2]).astype(np.int32)], 255, cv2.LINE_AA, 4)
    inside = cv2.erode(opening, np.ones((3, 1), np.uint8)) * np.float32(mouth_depth / 255)
    return np.asarray(cv2.GaussianBlur(relief + inside, (0, 0), 0.7), np.float32)


@lru_cache(4)
def _grid(rows: int, columns: int) -> tuple[Floats, Integers]:
    """The (x, y) of each corner of the cells, row by row, and two triangles for each cell."""
    corners = np.indices((rows, columns), float)[::-1].reshape(2, -1).T.copy()
    firsts = np.arange(rows * columns).reshape(rows, columns)[:-1, :-1].reshape(-1, 1, 1)
    return corners, (firsts + np.array([[0, 1, columns], [1, columns + 1, columns]])).reshape(-1, 3)
