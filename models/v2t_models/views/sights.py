"""A stretch of a clip as the enrolled view would have shown it, whichever way the head is turned."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from v2t_models.arrays import Floats
from v2t_models.faces.pose import turn_between
from v2t_models.features.faults import CROWDED, NO_FACE
from v2t_models.features.observation import Observation, observe
from v2t_models.features.timeline import Fault, timeline_of
from v2t_models.lip_model import LipModel
from v2t_models.progress import Progress, with_shares
from v2t_models.results import Conditions, FaceTrack, Measurement, ViewMapping
from v2t_models.tracking.follow import follow
from v2t_models.video.frames import read_frames
from v2t_models.video.source import Video
from v2t_models.views.choice import Stretch, stretches_of
from v2t_models.views.coverage import ENROLLED_REACH, pose_in
from v2t_models.views.rendered import renderable, rendered_view
from v2t_models.views.view import View, observe_view


@dataclass(frozen=True)
class Sight:
    """A stretch that is seen in one view."""

    start: float
    end: float
    seen: Observation
    enrolled_pose: Floats
    mapping: ViewMapping | None = None

    def conditions_between(self, start: float, end: float) -> Conditions | None:
        conditions = self.seen.conditions_between(start, end)
        if not conditions or not self.mapping:
            return conditions
        turn = round(float(turn_between(pose_in(conditions), self.enrolled_pose)), 3)
        used = self.seen.timeline.between(start, end)[0].seen.any()
        return replace(conditions, turn_degrees=turn, mappings=(self.mapping,) if used else ())


def sights_of(
    model: LipModel,
    video: Video,
    faces: Sequence[FaceTrack],
    seen: Observation,
    span: tuple[float, float],
    progress: Progress,
) -> Iterator[Sight]:
    """All of `span`, in order. `seen` is the span through the enrolled view, which gives the poses."""
    pose, stretches = model.face.baseline.pose, stretches_in(model, seen, span)
    for (start, end, choice), share in with_shares(stretches, progress):
        frames = read_frames(video, start, end, share)
        if choice == "enrolled" and len(stretches) == 1:
            yield Sight(start, end, seen, pose)
        elif choice == "enrolled":
            own = observe(model.face, follow(model.face.tracker, frames, faces), (start, end))
            yield Sight(start, end, own, pose)
        elif choice != "uncovered" and (view := view_named(model, choice)) and view.mapping.is_useful:
            yield Sight(
                start, end, view.mapping(observe_view(view, frames, faces, (start, end))), pose, choice
            )
        else:
            yield Sight(start, end, _refused(seen, video.index.times, start, end), pose)


def stretches_in(model: LipModel, seen: Observation, span: tuple[float, float]) -> list[Stretch]:
    """A model that has neither a kit nor pairs reads everything as the enrolled view."""
    views = [*(view.name for view in model.paired_views), *renderable(model)]
    if seen.measures is None or not views:
        return [Stretch(*span, "enrolled")]
    return stretches_of(seen.measures.times, seen.measures.poses, span, model.face.baseline.pose, views)


def view_named(model: LipModel, name: ViewMapping) -> View | None:
    if name.source == "rendered":
        return rendered_view(model, name)
    return next(view for view in model.paired_views if view.name == name)


def _refused(seen: Observation, all_times: Floats, start: float, end: float) -> Observation:
    """Turned away, wherever there was one face to be seen."""
    conditions, times = (
        seen.conditions_between(start, end),
        all_times[(start <= all_times) & (all_times < end)],
    )
    measured = Measurement("turn_degrees", conditions.turn_degrees, ENROLLED_REACH) if conditions else None
    faults = [Fault("turned_away", measured)] * len(times)
    for gap in seen.timeline.gaps:
        if gap.reason in (NO_FACE.code, CROWDED.code):
            first, last = np.searchsorted(times, [gap.start, gap.end]).tolist()
            faults[first:last] = [Fault(gap.reason)] * (last - first)
    return replace(seen, timeline=timeline_of(times, faults, (start, end)))
