"""When each of a video's frames is shown."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from v2t_models.arrays import Floats
from v2t_models.limits import MAX_CLIP_SECONDS
from v2t_models.video.clock import period_of
from v2t_models.video.container import open_video
from v2t_models.video.decoding import timed_pictures
from v2t_models.video.length import check_length


@dataclass(frozen=True, eq=False)
class Index:
    times: Floats
    """(frames,): seconds from the first frame, always rising. A frame's number is its place here."""
    duration: float

    def frames_of(self, start: float, end: float) -> tuple[int, int]:
        """The numbers of the first and last frames that are on show from `start` to `end` seconds."""
        first, last = np.searchsorted(self.times, [start + 1e-3, end - 1e-3], "right") - 1
        return max(int(first), 0), max(int(first), int(last), 0)


def index_of(path: Path, frame_rate: float | None) -> Index:
    with open_video(path) as stream:
        times = np.array([time for time, _ in timed_pictures(stream)])
        check_length(times[-1], MAX_CLIP_SECONDS)
        return Index(times, float(times[-1]) + period_of(stream))
