"""A quick look at a take with the generic face model, for the faults that make training leave it out."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from v2t_models.arrays import Floats
from v2t_models.errors import InputError
from v2t_models.faces.mesh import Mesh
from v2t_models.faces.pose import pose_of, turn_between
from v2t_models.faces.sampling import Sample
from v2t_models.features.baseline import RESTING_PERCENTILE
from v2t_models.features.faults import NO_FACE, first_fault
from v2t_models.features.timeline import Fault
from v2t_models.limits import LEAST_SEEN
from v2t_models.refusals import refusal
from v2t_models.segmentation.takes import Take
from v2t_models.tracking.landmarks import FaceView, generic_view
from v2t_models.tracking.subject import CrowdError, subject_of
from v2t_models.video.frames import Frame

_INTERVAL = 0.6
"""Seconds between looks."""
_LOOKS_PER_HEAD_COUNT = 3
_SAMPLED_LOOKS = 4
"""Detail and picture rate need every frame, so they are measured up to this many sightings."""
_KEPT_VIEWS = 5


@dataclass(frozen=True)
class Glance:
    views: Sequence[FaceView]
    """A few, from all through the take."""
    facings: Floats
    """(looks, 3): as `Mesh.facing`."""
    crowd: str | None = None
    """When several faces were in view with none chosen, in words. Training does without those moments."""


def glance_at(take: Take) -> Glance:
    """Raises what training would, but for the faults that only the person's own model shows."""
    sample, looks, views, heights, crowds = Sample(), 0, list[FaceView](), [], []
    for frames, found in _looks(take):
        looks += 1
        if isinstance(found, str):
            crowds.append(found)
        elif found:
            views.append(generic_view(frames[-1].picture, found))
            heights.append(found.lip_height)
            if len(views) <= _SAMPLED_LOOKS:
                sample.add(frames, found)
    if not views or len(views) < LEAST_SEEN * looks:
        raise InputError("face_not_chosen", crowds[0]) if crowds else _error(NO_FACE)
    height = float(np.percentile(heights, RESTING_PERCENTILE)) * sample.true_share()
    _judge(true_lip_height_px=height, pictures_per_second=sample.picture_rate() or math.inf)
    facings = np.array([view.facing for view in views])
    return Glance(views[:: math.ceil(len(views) / _KEPT_VIEWS)], facings, next(iter(crowds), None))


def usual_facing(glances: Sequence[Glance]) -> Floats:
    total = sum((glance.facings.sum(axis=0) for glance in glances), np.zeros(3))
    unit: Floats = total / (np.linalg.norm(total) or 1)
    return unit


def check_pose(glance: Glance, usual: Floats) -> None:
    turns = turn_between(pose_of(glance.facings), pose_of(usual))
    _judge(turn_degrees=float(np.median(turns)))


def _looks(take: Take) -> Iterator[tuple[list[Frame], Mesh | str | None]]:
    """The face at each look, or word of a crowd. The frames are as `Sample.add` takes them."""
    subject, mesh, frames = subject_of(take.recording.faces), None, list[Frame]()
    intervals = groupby(take.frames(), lambda frame: (frame.time - take.start) // _INTERVAL)
    for count, (_, group) in enumerate(intervals):
        frames = [*frames[-1:], *group]
        frame, earlier, crowd = frames[-1], mesh, None
        try:
            mesh = earlier and subject.refitted(frame, earlier)
            if mesh and count % _LOOKS_PER_HEAD_COUNT == 0:
                subject.check_alone(frame, mesh, frames)
            mesh = mesh or subject.find(frame, frames)
        except CrowdError as error:
            mesh, crowd = None, error.detail
        yield frames if earlier else frames[-1:], mesh or crowd


def _judge(**typical: float) -> None:
    if fault := first_fault(typical):
        raise _error(fault)


def _error(fault: Fault) -> InputError:
    worded = refusal(*fault)
    return InputError(worded.code, f"{worded.detail} {worded.remedy}")
