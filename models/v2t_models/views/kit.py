"""The little of the enrolment that a model keeps as pictures, so that any view can be rendered later."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import cv2
import numpy as np

from v2t_models.arrays import Floats, Image, Integers
from v2t_models.parallel import mapped
from v2t_models.segmentation.takes import Take
from v2t_models.tracking.follow import follow
from v2t_models.tracking.tracker import Tracker
from v2t_models.video.frames import Frame, read_frames

_RUNS = 32
_RUN_SECONDS, _SHORTEST_SECONDS = 2.0, 0.8
_MOST_RATE = 30
"""Pictures a second."""
_JPEG = cv2.IMWRITE_JPEG_QUALITY, 92
_BORDER = 24
"""Pixels. The generic model needs some room round a face."""


@dataclass(frozen=True)
class Run:
    """The face's upright grey views, one after another."""

    times: Floats
    """(pictures,), seconds from the first."""
    jpegs: Integers
    """Their bytes, end to end."""
    ends: Integers
    """(pictures,): where each ends in `jpegs`."""

    def frames(self) -> list[Frame]:
        return list(map(Frame, self.times.tolist(), map(_opened, np.split(self.jpegs, self.ends[:-1]))))


Kit = tuple[Run, ...]


def gather_kit(takes: Sequence[Take], tracker: Tracker) -> Kit:
    """About a minute of speech, from all through the takes."""
    pieces = [(take, start) for take in takes for start in _starts(take)]
    places = np.unique(np.linspace(0, len(pieces) - 1, min(_RUNS, len(pieces))).round().astype(int))
    runs = mapped(lambda piece: _run(tracker, *piece), [pieces[place] for place in places])
    return tuple(run for run in runs if run)


def _starts(take: Take) -> list[float]:
    """Of as many runs as fit, centred, since a take begins and ends with silence."""
    count = max(int(take.seconds // _RUN_SECONDS), 1)
    first = take.start + max(take.seconds - count * _RUN_SECONDS, 0) / 2
    return [first + _RUN_SECONDS * place for place in range(count)]


def _run(tracker: Tracker, take: Take, start: float) -> Run | None:
    """The longest stretch in which the face was followed, if it is long enough."""
    frames = read_frames(take.recording.video, start, min(start + _RUN_SECONDS, take.end))
    ticks = groupby(frames, lambda frame: round(frame.time * _MOST_RATE))
    tracked = follow(tracker, (next(same) for _, same in ticks), take.recording.faces)
    stretches = (
        [(each.time, each.view.picture) for each in stretch if each.view]
        for _, stretch in groupby(tracked, lambda each: each.view is None)
    )
    seen = max(stretches, key=len, default=[])
    if not seen or seen[-1][0] - seen[0][0] < _SHORTEST_SECONDS:
        return None
    times, pictures = zip(*seen, strict=True)
    jpegs = [cv2.imencode(".jpg", picture, _JPEG)[1] for picture in pictures]
    return Run(np.subtract(times, times[0]), np.concatenate(jpegs), np.cumsum(list(map(len, jpegs))))


def _opened(jpeg: Integers) -> Image:
    rgb = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
    return cv2.copyMakeBorder(rgb, _BORDER, _BORDER, _BORDER, _BORDER, cv2.BORDER_REPLICATE)
