"""How long a video is, and whether that is too long."""

import av
from av.video.stream import VideoStream

from v2t_models.errors import InputError
from v2t_models.video.clock import period_of, timed
from v2t_models.video.decoding import decoding_time, packets


def stated_duration(stream: VideoStream) -> float | None:
    if stream.duration and stream.time_base:
        return float(stream.duration * stream.time_base)
    assert isinstance(stream.container, av.container.InputContainer)
    return stream.container.duration / av.time_base if stream.container.duration else None


def counted_duration(stream: VideoStream, max_seconds: float) -> float:
    """From the packets' timestamps, with no decoding. Refused as soon as it passes the limit."""
    time, period = 0.0, period_of(stream)
    for time, _ in timed(packets(stream), decoding_time, period):
        check_length(time, max_seconds)
    return time + period


def check_length(seconds: float, max_seconds: float) -> None:
    if seconds > max_seconds:
        raise InputError("too_long", f"The video is longer than the limit of {max_seconds:g} s. Split it.")
