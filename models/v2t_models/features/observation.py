"""What is measured of one face through one clip."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from v2t_models.arrays import Floats
from v2t_models.features.aam import Aam
from v2t_models.features.timeline import Timeline, resampled, timeline_of
from v2t_models.tracking.follow import TrackedFrame

_MOST_UNEXPLAINED = 0.3
"""Of the texture's variance. Poor cameras leave under half of this, and a smeared mouth more."""


@dataclass(frozen=True)
class Observation:
    timeline: Timeline
    parameters: Floats
    """(frames, modes): the AAM's, on the timeline. No modes if the face was never seen."""

    @property
    def seen_frames(self) -> int:
        return int(self.timeline.seen.sum())


def observe(aam: Aam, tracked: Iterable[TrackedFrame]) -> Observation:
    times, faults, rows = [], [], []
    for frame in tracked:
        parameters, unexplained = aam.fit(frame.view) if frame.view else (None, 0)
        times.append(frame.time)
        faults.append(
            "no_face" if frame.view is None else "mouth_unclear" if unexplained > _MOST_UNEXPLAINED else None
        )
        if not faults[-1]:
            rows.append(parameters)
    timeline = timeline_of(np.array(times), faults)
    if not rows:
        return Observation(timeline, np.empty((len(timeline.seen), 0), np.float32))
    return Observation(
        timeline, resampled(np.array(times)[[not fault for fault in faults]], np.array(rows), timeline)
    )
