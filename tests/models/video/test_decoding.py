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
    assert (probe(path).frame_rate, probe(path).timing) == (None, "assumed_rate")


@pytest.mark.parametrize(
    ("format", "timing"), [("h264", "stated_rate"), ("vob", "stamps"), ("mp4", "stamps")]
)
def test_a_probe_says_where_the_times_come_from(tmp_path, format, timing):
    path = write(tmp_path / "export", range(5), format)
    assert (probe(path).timing, probe(path, frame_rate=5).timing) == (timing, "override")


@pytest.mark.parametrize("format", ["mpegts", "vob", "h264"])
def test_a_recorders_own_header_is_skipped(tmp_path, format):
    path = write(tmp_path / "export", range(20), format)
    path.write_bytes(b"IMKH" + bytes(36) + path.read_bytes())
    assert numbers(read_frames(Video(path))) == list(range(20))


@pytest.mark.parametrize(
    ("format", "codec"), [("mpegts", "mpeg2video"), ("mov", "mjpeg"), ("nut", "mjpeg"), ("avi", "mjpeg")]
)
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
