"""The face that the operator has drawn a box around."""

import math
from collections.abc import Iterator

from v2t_models.arrays import Picture
from v2t_models.errors import InputError
from v2t_models.faces.description import SurveyedFace
from v2t_models.faces.detector import tiles, window_around
from v2t_models.faces.linking import looks
from v2t_models.faces.mesh import Mesh, find_meshes
from v2t_models.faces.survey import Surveyor
from v2t_models.geometry import centred_in, overlap
from v2t_models.progress import Progress, unreported
from v2t_models.results import Box
from v2t_models.video.frames import Frame, read_frames
from v2t_models.video.source import Video

_PATIENCE = 2.0
"""Seconds that a face has to appear in the box."""
_ZOOMS = 1, 2, 4
"""Tiles of a loose box are this many times smaller than it."""
_SMALLEST_TILE = 96
"""Pixels."""
_FILLS, _CLEAR_LEAD = 0.3, 3.0
"""Of several faces, one is meant if it overlaps the box this much, and this many times more than the rest."""


def drawn_face(
    video: Video, box: Box, start: float = 0.0, end: float = math.inf, progress: Progress = unreported
) -> SurveyedFace:
    """The face in `box` at `start` seconds, followed as a survey would until it is lost, or until `end`.

    A face that comes into the box after that is not taken up: the operator has vouched for one moment only.
    """
    groups, surveyor = looks(read_frames(video, start, end, progress)), Surveyor()
    first, mesh = _first_seen(groups, box, start)
    surveyor.look(first, [mesh])
    trail = surveyor.trails[0]
    for frames in groups:
        surveyor.look(frames)
        if trail not in surveyor.trails:
            break
        surveyor.finish_ended()
    return surveyor.finish(trail)


def _first_seen(groups: Iterator[list[Frame]], box: Box, start: float) -> tuple[list[Frame], Mesh]:
    for frames in groups:
        if frames[-1].time > start + _PATIENCE:
            break
        if mesh := _meant(frames[-1], box):
            return frames, mesh
    raise InputError(
        "no_face",
        f"No face was found in the box within {_PATIENCE:g} s of {start:g} s. "
        "Draw it at a time in the clip when the face is in view and towards the camera.",
    )


def _meant(frame: Frame, box: Box) -> Mesh | None:
    visible = _visible(box, frame.picture)
    sides = [round(max(visible[2:]) / zoom) for zoom in _ZOOMS]
    windows = [tile for side in sides if side >= _SMALLEST_TILE for tile in tiles(visible, side)]
    found = find_meshes(frame.picture, [window_around(frame.picture, visible), *windows])
    inside = sorted((mesh for mesh in found if centred_in(mesh.box, box)), key=lambda m: -overlap(m.box, box))
    overlaps = [overlap(mesh.box, box) for mesh in inside]
    if len(inside) > 1 and overlaps[0] < max(_FILLS, _CLEAR_LEAD * overlaps[1]):
        detail = f"{len(inside)} faces are in the box at {frame.time:.1f} s. Draw it closely around one."
        raise InputError("face_not_chosen", detail)
    return inside[0] if inside else None


def _visible(box: Box, picture: Picture) -> Box:
    """The part in the picture. A box around a face at the edge may pass it."""
    height, width = picture.shape[:2]
    if not (min(box[2:]) >= 1 and centred_in(box, (0, 0, width, height))):
        raise InputError(
            "bad_box",
            f"The box is empty or outside the picture, which is {width} by {height} pixels as displayed. "
            "Give it as [x, y, width, height] in those pixels, from the top left.",
        )
    left, top = max(box[0], 0), max(box[1], 0)
    return left, top, min(box[0] + box[2], width) - left, min(box[1] + box[3], height) - top
