"""Small videos whose pictures say which they are."""

from fractions import Fraction
from zlib import crc32

import av
import numpy as np
import pytest

from v2t_models.errors import InputError
from v2t_models.video.frames import read_frames
from v2t_models.video.probe import probe
from v2t_models.video.sound import SAMPLE_RATE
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


def film(path, format, codec="libx264", stamps=range(90), sound=None, muxer=None, **options):
    """A drifting texture, in which any wrong reference shows. `sound` is (codec, samples, rate, start)."""
    texture = np.random.default_rng(0).integers(0, 255, (12, 80), np.uint8).repeat(4, 0).repeat(4, 1)
    with av.open(str(path), "w", format, container_options=muxer or {}) as container:
        settings = {"g": "12", "sc_threshold": "1000000000" if "mpeg" in codec else "0"}
        stream = container.add_stream(codec, 25, options=settings | _OPTIONS.get(codec, {}) | options)
        stream.width, stream.height, stream.codec_context.thread_count = 64, 48, 1
        stream.pix_fmt = "yuvj420p" if codec == "mjpeg" else "yuv420p"
        packets = encoded_sound(container, *sound) if sound else []
        for number, stamp in enumerate(stamps):
            frame = av.VideoFrame.from_ndarray(np.roll(texture, number, 1)[:, :64].copy(), "gray")
            frame.pts, frame.time_base = stamp, Fraction(1, 25)
            packets += stream.encode(frame)
        container.mux(sorted(packets + stream.encode(), key=lambda packet: packet.dts * packet.time_base))
    return path


def encoded_sound(container, codec, samples, rate, start):
    """`samples` is (channels, samples)."""
    layout = ("mono", "stereo")[len(samples) - 1]
    stream, packets = container.add_stream(codec, rate, layout=layout), []
    stream.bit_rate = 64000
    for at in range(0, samples.shape[1], 1000):
        frame = av.AudioFrame.from_ndarray(samples[:, at : at + 1000].copy(), "s16p", layout)
        frame.sample_rate, frame.pts, frame.time_base = rate, round(start * rate) + at, Fraction(1, rate)
        packets += stream.encode(frame)
    return packets + stream.encode()


def seen(video, *stretch):
    """Each frame's time, and a checksum of its pixels."""
    return [(frame.time, crc32(frame.rgb.tobytes())) for frame in read_frames(video, *stretch)]


def assert_parts_match_the_whole(video, parts=8):
    whole, rng = seen(video), np.random.default_rng(0)
    assert {time for time, _ in whole} <= set(video.index.times)
    for start in rng.choice(video.index.times, parts):
        end = start + rng.uniform(0.01, 0.8)
        assert seen(video, start, end) == [each for each in whole if start <= each[0] < end], start
    return whole


def clicks(seconds, moments, rate=16000):
    """(1, samples): silence, with a short burst centred on each of the moments."""
    offsets = np.arange(round(seconds * rate)) / rate - np.array(moments)[:, None]
    bursts = 20000 * np.exp(-((offsets / 0.002) ** 2)) * np.cos(2000 * np.pi * offsets)
    return bursts.sum(0, keepdims=True).astype(np.int16)


def clicks_in(sound):
    """Their moments, in seconds."""
    loud = np.flatnonzero(np.abs(sound) > 4000) / SAMPLE_RATE
    return [run.mean() for run in np.split(loud, np.flatnonzero(np.diff(loud) > 0.02) + 1)]
