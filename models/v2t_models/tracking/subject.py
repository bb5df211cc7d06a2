"""Which face in a frame is the one to follow. The operator decides; this never guesses."""

from v2t_models.errors import InputError
from v2t_models.faces.mesh import Mesh, find_meshes
from v2t_models.faces.survey import SAME_PLACE, expected_box
from v2t_models.geometry import overlap
from v2t_models.results import FaceTrack
from v2t_models.video.frames import Frame


def find_subject(frame: Frame, chosen: FaceTrack | None) -> Mesh | None:
    """The chosen face or, with none chosen, the only one."""
    if chosen and not expected_box(chosen, frame.time):
        return None
    meshes = [mesh for mesh in find_meshes(frame.rgb) if may_be_subject(mesh, frame.time, chosen)]
    if len(meshes) > 1 and not chosen:
        detail = f"{len(meshes)} faces are in view at {frame.time:.1f} s, and none was chosen."
        raise InputError("face_not_chosen", detail)
    return meshes[0] if len(meshes) == 1 else None


def may_be_subject(mesh: Mesh, time: float, chosen: FaceTrack | None) -> bool:
    if chosen is None:
        return True
    box = expected_box(chosen, time)
    return box is not None and overlap(box, mesh.box) > SAME_PLACE
