import struct

import av
import numpy as np
import pytest

from tests.models.video.files import numbers, times, write
from v2t_models.video.frames import read_frames
from v2t_models.video.probe import probe
from v2t_models.video.source import Video


def reordering(stream):
    stream.codec_context.options = {**stream.codec_context.options, "bf": "3", "b_strategy": "0"}


@pytest.mark.parametrize(
    ("format", "codec"),
    [
        ("vob", "libx264"),
        ("mpegts", "libx264"),
        ("mpegts", "libx265"),
        ("h264", "libx264"),
        ("hevc", "libx265"),
        ("avi", "libx264"),
        ("avi", "mjpeg"),
        ("asf", "libx264"),
        ("asf", "wmv2"),
        ("flv", "libx264"),
        ("3gp", "mpeg4"),
    ],
)
def test_an_export_gives_every_picture_at_its_time(tmp_path, format, codec):
    adjust = reordering if codec == "libx264" else lambda stream: None
    path = write(tmp_path / "export", range(20), format, codec, adjust=adjust, rate=12)
    frames = list(read_frames(Video(path)))
    assert numbers(frames) == list(range(20))
    assert [frame.time for frame in frames] == pytest.approx(np.arange(20) / 12, abs=0.002)
    assert probe(path).frame_rate == pytest.approx(12, abs=0.1)


@pytest.mark.parametrize("format", ["mjpeg", "mpjpeg"])
def test_a_rate_that_is_not_stated_is_assumed_but_not_reported(tmp_path, format):
    path = write(tmp_path / "export", range(5), format, "mjpeg", rate=12)
    assert times(path) == pytest.approx(np.arange(5) / 25)
    assert probe(path).frame_rate is None


def dahua_chunk(number, packet):
    """A header, the picture's size, coding and rate, the picture, and a trailer. Ten pictures a second."""
    extension = bytes([0x80, 0, 64 // 8, 48 // 8, 0x81, 0, 0x08, 10])
    length = 24 + len(extension) + packet.size + 8
    date = 24 << 26 | 6 << 22 | 1 << 17 | 12 << 12 | number // 10
    kind = 0xFD if packet.is_keyframe else 0xFC
    header = struct.pack("<4sB3xIIIHBx", b"DHAV", kind, number, length, date, 100 * number, len(extension))
    return header + extension + bytes(packet) + struct.pack("<4sI", b"dhav", length)


def test_dahua_dav(tmp_path):
    def in_order(stream):
        stream.codec_context.options = {"bf": "0"}

    with av.open(write(tmp_path / "raw", range(20), "h264", adjust=in_order, rate=10)) as raw:
        chunks = [dahua_chunk(number, packet) for number, packet in enumerate(raw.demux()) if packet.size]
    (tmp_path / "export").write_bytes(b"".join(chunks))
    assert numbers(read_frames(Video(tmp_path / "export"))) == list(range(20))
    assert times(tmp_path / "export") == pytest.approx(np.arange(20) / 10)
    assert probe(tmp_path / "export").frame_rate == 10


@pytest.mark.parametrize("format", ["mpegts", "vob", "h264"])
def test_a_recorders_own_header_is_skipped(tmp_path, format):
    path = write(tmp_path / "export", range(20), format)
    path.write_bytes(b"IMKH" + bytes(36) + path.read_bytes())
    assert numbers(read_frames(Video(path))) == list(range(20))


@pytest.mark.parametrize(("format", "codec"), [("mpegts", "mpeg2video"), ("mov", "mjpeg"), ("nut", "mjpeg")])
def test_pictures_after_damage_keep_their_times(tmp_path, format, codec):
    def key_frames(stream):
        stream.codec_context.gop_size = 1

    path = write(tmp_path / "export", range(20), format, codec, (640, 480), key_frames)
    content = bytearray(path.read_bytes())
    middle, lost = len(content) // 2, len(content) // 8
    content[middle : middle + lost] = bytes(lost)
    path.write_bytes(content)
    frames = list(read_frames(Video(path)))
    assert len(frames) < 20
    assert (numbers(frames)[-1], frames[-1].time) == (19, pytest.approx(19 / 25))
