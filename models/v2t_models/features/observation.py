"""What is measured of one face through one clip."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from v2t_models.arrays import Floats
from v2t_models.features.aam import Aam
from v2t_models.features.timeline import Timeline, resampled, timeline_of
from v2t_models.tracking.follow import TrackedFrame


@dataclass(frozen=True)
class Observation:
    timeline: Timeline
    parameters: Floats
    """(frames, modes): the AAM's, on the timeline. No modes if the face was never seen."""

    @property
    def seen_frames(self) -> int:
        return int(self.timeline.seen.sum())


def observe(aam: Aam, tracked: Iterable[TrackedFrame]) -> Observation:
    times, found, parameters = [], [], []
    for frame in tracked:
        times.append(frame.time)
        found.append(frame.view is not None)
        if frame.view:
            parameters.append(aam.parameters(frame.view))
    timeline = timeline_of(np.array(times), np.array(found))
    if not parameters:
        return Observation(timeline, np.empty((len(timeline.seen), 0), np.float32))
    return Observation(timeline, resampled(np.array(times)[found], np.array(parameters), timeline))
