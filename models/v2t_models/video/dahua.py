"""The clock of a Dahua DAV file.

Each chunk has a date in whole seconds and a 16-bit count of milliseconds. FFmpeg puts the first chunk of
each second at the start of that second, which makes a false gap after the first, and parts sound from
picture. So the count is read from the file, and FFmpeg's stamp only says how often it has wrapped.
"""

from pathlib import Path

import numpy as np
from av.video.stream import VideoStream

from v2t_models.arrays import Floats, Integers

_COUNT_AT = 20
"""Bytes into a chunk."""
_WRAP = 65.536
"""Seconds."""
_MOST_APART = 2.0
"""Seconds between a step of the count and that of the date. More means that one of them was reset."""
_FASTEST = 255
"""Frames a second that a header's one byte can state."""


def dahua_rate(stream: VideoStream) -> float | None:
    """FFmpeg works out a rate of 1,000 where the header states none."""
    rates = stream.average_rate, stream.codec_context.framerate
    return next((float(rate) for rate in rates if rate and rate <= _FASTEST), None)


def dahua_stamps(path: Path, positions: Integers, dated: Floats) -> Floats:
    """(chunks,): seconds, from where the chunks start and FFmpeg's stamps, both in the order of the file."""
    counts = []
    with path.open("rb", buffering=0) as file:
        for position in positions.tolist():
            file.seek(position + _COUNT_AT)
            counts.append(int.from_bytes(file.read(2), "little") / 1000)
    counted, coarse = np.diff(counts), np.diff(dated)
    counted += _WRAP * np.round((coarse - counted) / _WRAP)
    steps = np.where(np.abs(counted - coarse) < _MOST_APART, counted, coarse)
    return np.concatenate([[0], np.cumsum(steps)]).round(3)
