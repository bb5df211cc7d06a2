"""Small videos whose pictures say which they are."""

from fractions import Fraction

import av
import numpy as np
import pytest

from v2t_models.errors import InputError
from v2t_models.video.frames import read_frames
from v2t_models.video.probe import probe
from v2t_models.video.source import Video


def write(path, stamps, format=None, codec="libx264", size=(64, 48), adjust=lambda stream: None, rate=25):
    """Picture n is grey level 20 + 10 n, with a white top left corner. `stamps` count frame periods."""
    pictures = [np.full((size[1], size[0], 3), 20 + 10 * n, np.uint8) for n in range(len(stamps))]
    for rgb in pictures:
        rgb[:16, :16] = 255
    return encode(path, pictures, stamps, format, codec, adjust, rate)


def encode(path, pictures, stamps, format=None, codec="libx264", adjust=lambda stream: None, rate=25):
    with av.open(str(path), "w", format=format) as container:
        stream = container.add_stream(codec, rate, options=_OPTIONS.get(codec, {}))
        stream.height, stream.width = pictures[0].shape[:2]
        stream.pix_fmt = "yuvj420p" if codec == "mjpeg" else "yuv420p"
        adjust(stream)
        for rgb, stamp in zip(pictures, stamps, strict=True):
            frame = av.VideoFrame.from_ndarray(rgb, format="rgb24")
            frame.pts, frame.time_base = stamp, Fraction(1, rate)
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
    return path


_OPTIONS = {"libx265": {"x265-params": "log-level=none:pools=none"}}


def joined(*parts):
    path = parts[0].with_name("joined")
    path.write_bytes(b"".join(part.read_bytes() for part in parts))
    return path


def numbers(frames):
    """Which of `write`'s pictures each frame is."""
    return [round((frame.rgb[-8:, -8:].mean() - 20) / 10) for frame in frames]


def times(path):
    return [frame.time for frame in read_frames(Video(path))]


def refusal(path, **options):
    with pytest.raises(InputError) as caught:
        probe(path, **options)
    assert str(path.parent) not in caught.value.detail
    return caught.value.code
