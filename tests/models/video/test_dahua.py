import struct

import av
import numpy as np
import pytest

from tests.models.video.files import assert_parts_match_the_whole, clicks, clicks_in, film, seen
from v2t_models.video.probe import probe
from v2t_models.video.sound import read_sound
from v2t_models.video.source import Video

MOMENTS = [0.25, 3.5, 8.2]


def chunk(kind, number, milliseconds, extension, payload):
    """The recording starts 0.63 s into a second, and its count of milliseconds wraps 2 s later."""
    minute, second = divmod((630 + milliseconds) // 1000, 60)
    date = 24 << 26 | 6 << 22 | 1 << 17 | 12 << 12 | minute << 6 | second
    length, count = 32 + len(extension) + len(payload), (milliseconds - 2000) % 65536
    header = struct.pack("<4sB3xIIIHBx", b"DHAV", kind, number, length, date, count, len(extension))
    return header + bytes(extension) + payload + struct.pack("<4sI", b"dhav", length)


def dav(folder, rate=10, pause=0):
    """Ten H.264 pictures a second with 8 kHz sound, and a pause (ms) before picture 48."""
    with av.open(film(folder / "bare", "h264", bf="0")) as bare:
        packets = [packet for packet in bare.demux() if packet.size]
    chunks, sound = [], clicks(9, MOMENTS, 8000).reshape(90, -1)
    for number, packet in enumerate(packets):
        at, kind = 100 * number + pause * (number >= 48), 0xFD if packet.is_keyframe else 0xFC
        chunks.append(chunk(kind, number, at, [0x80, 0, 8, 6, 0x81, 0, 0x08, rate], bytes(packet)))
        chunks.append(chunk(0xF0, number, at, [0x83, 1, 0x10, 2], sound[number].tobytes()))
    (folder / "export").write_bytes(b"".join(chunks))
    return folder / "export"


@pytest.mark.parametrize("pause", [0, 100])
def test_pictures_and_sound_follow_the_count_of_milliseconds(tmp_path, pause):
    video = Video(dav(tmp_path, pause=1000 * pause))
    assert video.index.times == pytest.approx(np.arange(90) / 10 + pause * (np.arange(90) >= 48))
    assert len(assert_parts_match_the_whole(video)) == 90
    assert clicks_in(read_sound(video)) == pytest.approx([0.25, 3.5, 8.2 + pause], abs=0.002)
    assert clicks_in(read_sound(video, pause + 8, pause + 9)) == pytest.approx([0.2], abs=0.002)


@pytest.mark.parametrize(("rate", "stated"), [(10, 10), (0, 25)])
def test_the_rate_is_the_headers_or_else_the_codings(tmp_path, rate, stated):
    info = probe(dav(tmp_path, rate))
    assert (info.frame_rate, info.timing) == (stated, "stamps")


def test_a_file_without_its_front_keeps_its_clock_and_sound(tmp_path):
    path = dav(tmp_path)
    path.write_bytes(path.read_bytes()[Video(path).index.pictures.positions[17] + 9 :])
    assert [time for time, _ in seen(Video(path))] == pytest.approx(np.arange(66) / 10)
    assert clicks_in(read_sound(Video(path))) == pytest.approx([1.1, 5.8], abs=0.002)
