"""How long a video is, and whether that is too long."""

import av
import numpy as np
from av.video.stream import VideoStream

from v2t_models.arrays import Floats
from v2t_models.errors import InputError
from v2t_models.limits import MAX_SPAN_SECONDS
from v2t_models.video.container import container_of

_SHORTEST_WAIT = 10.0
"""Seconds between two frames. Over this, the recorder had stopped."""


def stated_duration(stream: VideoStream) -> float | None:
    if stream.duration and stream.time_base:
        return float(stream.duration * stream.time_base)
    duration = container_of(stream).duration
    return duration / av.time_base if duration else None


def check_length(times: Floats, max_seconds: float) -> None:
    steps = np.diff(times)
    if steps[steps <= _SHORTEST_WAIT].sum() > max_seconds:
        raise InputError("too_long", f"The video is longer than the limit of {max_seconds:g} s. Split it.")
    if steps.sum() > MAX_SPAN_SECONDS:
        detail = f"With its gaps, the video is longer than the limit of {MAX_SPAN_SECONDS:g} s. Split it."
        raise InputError("too_long", detail)
