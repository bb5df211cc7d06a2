"""A quick look at a take with the generic face model, for the faults that make training leave it out."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from v2t_models.arrays import Floats
from v2t_models.errors import InputError
from v2t_models.faces.mesh import Mesh, refit_mesh
from v2t_models.features.baseline import upper_face
from v2t_models.features.detail import grid_resolution, shared_power, smooth_resolution, spectrum_of
from v2t_models.features.faults import LEAST_LIP_HEIGHT, LEAST_PICTURE_RATE, MOST_TURN
from v2t_models.features.repeats import distinct_pictures, picture_rates
from v2t_models.geometry import scale_of
from v2t_models.refusals import refusal
from v2t_models.results import Measurement
from v2t_models.segmentation.takes import Take
from v2t_models.tracking.change import mouth_change
from v2t_models.tracking.landmarks import FaceView, generic_view, lip_height
from v2t_models.tracking.subject import find_subject
from v2t_models.video.frames import Frame, read_frames

_INTERVAL = 0.75
"""Seconds between looks. Every other one counts the faces in view."""
_KEPT_VIEWS = 4
_LEAST_SEEN = 0.5


@dataclass(frozen=True)
class Glance:
    views: Sequence[FaceView]
    """A few, from all through the take."""
    facings: Floats
    """(looks, 3): as `Mesh.facing`."""


def glance_at(take: Take) -> Glance:
    """Raises what training would, but for the faults that only the person's own model shows."""
    looks, times, changes = _looked_through(take)
    views = [view for view in looks if view]
    if not views or len(views) < _LEAST_SEEN * len(looks):
        raise _fault("no_face")
    if (height := _true_lip_height(views)) < LEAST_LIP_HEIGHT:
        raise _fault("lips_too_small", Measurement("true_lip_height_px", height, LEAST_LIP_HEIGHT))
    if (rate := _picture_rate(times, changes)) < LEAST_PICTURE_RATE:
        raise _fault("too_few_pictures", Measurement("pictures_per_second", rate, LEAST_PICTURE_RATE))
    return Glance(views[:: math.ceil(len(views) / _KEPT_VIEWS)], np.array([view.facing for view in views]))


def usual_facing(glances: Sequence[Glance]) -> Floats:
    total = sum((glance.facings.sum(axis=0) for glance in glances), np.zeros(3))
    unit: Floats = total / (np.linalg.norm(total) or 1)
    return unit


def check_pose(glance: Glance, usual: Floats) -> None:
    turn = float(np.median(np.degrees(np.arccos((glance.facings @ usual).clip(-1, 1)))))
    if turn > MOST_TURN:
        raise _fault("turned_away", Measurement("turn_degrees", turn, MOST_TURN))


def _looked_through(take: Take) -> tuple[list[FaceView | None], Floats, Floats]:
    """The face at each look, then every frame's time and its `mouth_change`."""
    looks: list[FaceView | None] = []
    mesh: Mesh | None = None
    before: Frame | None = None
    times, changes, due = [], [], -math.inf
    for frame in read_frames(take.recording.video, take.start, take.end):
        if frame.time >= due:
            near = mesh if len(looks) % 2 else None
            mesh = (near and refit_mesh(frame.rgb, near)) or find_subject(frame, take.recording.faces)
            looks.append(generic_view(frame.rgb, mesh) if mesh else None)
            due = frame.time + _INTERVAL
        times.append(frame.time)
        changes.append(mouth_change(before.rgb, frame.rgb, looks[-1]) if before and looks[-1] else math.inf)
        before = frame
    return looks, np.array(times), np.array(changes)


def _true_lip_height(views: Sequence[FaceView]) -> float:
    """Pixels of true detail, with the lips at their most closed."""
    upright = np.median([view.shape for view in views], axis=0)
    scale = float(np.median([scale_of(view.to_frame) for view in views]))
    spectra = np.array([spectrum_of(upper_face(view, upright)) for view in views])
    powers = [shared_power(*pair, scale) for pair in zip(spectra, np.roll(spectra, 1, axis=0), strict=True)]
    grid = float(np.median([grid_resolution(view) for view in views]))
    resolution = min(grid, smooth_resolution(np.median(powers, axis=0), scale))
    return resolution * min(lip_height(view.shape) for view in views)


def _picture_rate(times: Floats, changes: Floats) -> float:
    """With no model of the lips, any change at the mouth counts as articulation."""
    articulation = np.cumsum(np.nan_to_num(changes, posinf=0))[:, None]
    return round(float(np.median(picture_rates(times[distinct_pictures(changes, articulation)]))), 1)


def _fault(code: str, measured: Measurement | None = None) -> InputError:
    worded = refusal(code, measured)
    return InputError(code, f"{worded.detail} {worded.remedy}")
