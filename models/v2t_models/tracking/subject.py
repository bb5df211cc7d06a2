"""Which face in a frame is the one to follow. The operator decides; this never guesses."""

from collections.abc import Sequence

from v2t_models.errors import InputError
from v2t_models.faces.mesh import Mesh, find_meshes
from v2t_models.faces.survey import SAME_PLACE, expected_box
from v2t_models.geometry import overlap
from v2t_models.results import FaceTrack
from v2t_models.video.frames import Frame


def find_subject(frame: Frame, chosen: Sequence[FaceTrack]) -> Mesh | None:
    """The chosen face or, with none chosen, the only one."""
    if chosen and not any(expected_box(track, frame.time) for track in chosen):
        return None
    meshes = [mesh for mesh in find_meshes(frame.rgb) if may_be_subject(mesh, frame.time, chosen)]
    if len(meshes) > 1 and not chosen:
        detail = f"{len(meshes)} faces are in view at {frame.time:.1f} s, and none was chosen."
        raise InputError("face_not_chosen", detail)
    return meshes[0] if len(meshes) == 1 else None


def may_be_subject(mesh: Mesh, time: float, chosen: Sequence[FaceTrack]) -> bool:
    boxes = (expected_box(track, time) for track in chosen)
    return not chosen or any(box and overlap(box, mesh.box) > SAME_PLACE for box in boxes)
