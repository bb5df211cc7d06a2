"""The sound of a video. Only enrolment uses it: reading never opens it."""

from contextlib import suppress
from pathlib import Path

import av
import numpy as np

from v2t_models.arrays import Integers
from v2t_models.video.container import open_video
from v2t_models.video.decoding import decoded

SAMPLE_RATE = 16000


def read_sound(path: Path, seconds: float) -> Integers | None:
    """16-bit mono samples for `seconds` from the first picture on, or None if there are none."""
    with open_video(path) as stream:
        origin = next(decoded(stream)).time or 0.0
    with open_video(path) as stream:
        assert isinstance(stream.container, av.container.InputContainer)
        if not stream.container.streams.audio or stream.container.streams.audio[0].codec_context is None:
            return None
        start, samples = _samples(stream.container, origin + seconds)
    late = round(((origin if start is None else start) - origin) * SAMPLE_RATE)
    wanted = round(seconds * SAMPLE_RATE)
    sound = np.pad(samples[max(-late, 0) :], (min(max(late, 0), wanted), wanted))[:wanted]
    return sound if sound.any() else None


def _samples(container: av.container.InputContainer, until: float) -> tuple[float | None, Integers]:
    """The time of the first sample, and the samples up to any damage."""
    resampler = av.AudioResampler("s16", "mono", SAMPLE_RATE)
    start, pieces = None, [np.zeros(0, np.int16)]
    with suppress(av.FFmpegError, ValueError):
        for frame in container.decode(audio=0):
            start = frame.time if start is None else start
            pieces += [piece.to_ndarray()[0] for piece in resampler.resample(frame)]
            if (frame.time or 0) > until:
                break
    return start, np.concatenate(pieces)
