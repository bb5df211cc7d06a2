"""Any stretch of a video is just what a whole reading gives there, and is cheap to reach."""

from itertools import pairwise

import av
import numpy as np
import pytest

from tests.models.video.files import assert_parts_match_the_whole, film, joined, seen
from v2t_models.video import decoding, packets
from v2t_models.video.source import Video

OPEN = {"x264-params": "open-gop=1:b-adapt=0:bframes=4"}
X265 = {"x265-params": "log-level=none:pools=none:keyint=12:scenecut=0:b-adapt=0"}
CODINGS = [
    *[(format, "libx264", OPEN) for format in ("mp4", "matroska", "mpegts", "vob", "h264", "avi", "asf")],
    *[(format, "libx264", {}) for format in ("mov", "flv", "nut", "vob", "h264")],
    *[(format, "libx265", X265) for format in ("mp4", "mpegts", "hevc")],
    *[(format, "mpeg2video", {"bf": "2"}) for format in ("vob", "mpegts", "mpeg2video")],
    ("mpegts", "mpeg2video", {"bf": "2", "flags": "+ildct"}),
    ("mp4", "libx264", {"flags": "+ildct"}),
    ("mpegts", "libx264", {"x264-params": "intra-refresh=1:bframes=0"}),
    ("avi", "mpeg4", {"bf": "2"}),
    ("avi", "mjpeg", {}),
    ("mjpeg", "mjpeg", {}),
    ("asf", "wmv2", {}),
    ("webm", "libvpx", {}),
]


@pytest.fixture(scope="module", params=CODINGS, ids=lambda coding: "-".join([*coding[:2], *coding[2]]))
def path(request, tmp_path_factory):
    format, codec, options = request.param
    return film(tmp_path_factory.mktemp("film") / "export", format, codec, range(150), **options)


def test_the_index_has_the_frames_that_ffmpeg_decodes(path):
    with av.open(path) as container:
        pictures = list(container.decode())
    video = Video(path)
    assert video.index.times == pytest.approx(np.arange(len(pictures)) / 25, abs=0.002)
    whole = assert_parts_match_the_whole(video)
    assert [time for time, _ in whole] == video.index.times.tolist()


def test_the_end_is_reached_without_reading_the_rest(path, monkeypatch):
    video, read, decoded = Video(path), [], []
    assert video.index.duration == pytest.approx(6, abs=0.01)
    demuxed, pictures = packets.demuxed, decoding._pictures
    monkeypatch.setattr(
        packets, "demuxed", lambda stream: (read.append(0) or each for each in demuxed(stream))
    )
    monkeypatch.setattr(decoding, "_pictures", lambda *given: decoded.append(0) or pictures(*given))
    assert len(seen(video, 5.78, 5.9)) == 3
    assert len(decoded) < 65
    assert len(read) < 130


def test_parts_of_a_damaged_file_have_the_same_intact_pictures_as_the_whole(path, tmp_path):
    """How a decoder hides damage depends on what it has decoded before."""
    content = bytearray(path.read_bytes())
    for at in len(content) * 2 // 5, len(content) * 3 // 5:
        content[at : at + 400] = bytes(400)
    (tmp_path / "damaged").write_bytes(content)
    video, intact = Video(tmp_path / "damaged"), set(seen(Video(path)))
    whole = [each for each in seen(video) if each in intact]
    edges = [*video.index.times[::17], np.inf]
    parts = [each for stretch in pairwise(edges) for each in seen(video, *stretch)]
    assert len(whole) > 40
    assert set(whole) <= set(parts)
    assert {time for time, _ in parts} <= set(video.index.times)


def test_a_picture_that_is_refreshed_by_sweeps(tmp_path):
    video = Video(film(tmp_path / "clip", "mpegts", **{"x264-params": "intra-refresh=1:bframes=0"}))
    assert seen(video, 2.1, 2.5) == seen(video)[53:63]


@pytest.mark.parametrize("format", ["mpegts", "vob", "h264"])
def test_parts_of_a_joined_file_match_the_whole(tmp_path, format):
    parts = [film(tmp_path / bf, format, stamps=range(50), bf=bf, crf=f"2{bf}") for bf in "230"]
    whole = assert_parts_match_the_whole(Video(joined(*parts)))
    assert [pixels for _, pixels in whole] == [pixels for part in parts for _, pixels in seen(Video(part))]


def test_parameter_sets_that_change_and_are_not_repeated(tmp_path):
    def with_sets_once(coder):
        with av.open(film(tmp_path / "part", "h264", bf="0", coder=coder)) as container:
            first, *rest = map(bytes, container.demux())
        return first + b"".join(each[max(each.find(b"\0\0\1\x65"), 0) :] for each in rest)

    (tmp_path / "joined").write_bytes(with_sets_once("cabac") + with_sets_once("cavlc"))
    assert len(assert_parts_match_the_whole(Video(tmp_path / "joined"))) == 180


def test_pictures_go_on_under_another_pid(tmp_path):
    parts = [film(tmp_path / pid, "mpegts", muxer={"mpegts_start_pid": pid}) for pid in ("256", "300")]
    assert len(assert_parts_match_the_whole(Video(joined(*parts)))) == 180
