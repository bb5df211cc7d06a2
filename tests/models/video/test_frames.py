from fractions import Fraction
from types import SimpleNamespace

import av
import numpy as np
import pytest

from v2t_models.errors import InputError
from v2t_models.video.frames import _timed, read_frames
from v2t_models.video.probe import probe


def write(path, stamps, format=None, codec="libx264", size=(64, 48), adjust=lambda stream: None):
    """Picture n is grey level 20 + 10 n, with a white top left corner. `stamps` are in 25ths of a second."""
    with av.open(str(path), "w", format=format) as container:
        stream = container.add_stream(codec, 25)
        stream.width, stream.height = size
        adjust(stream)
        for number, stamp in enumerate(stamps):
            rgb = np.full((size[1], size[0], 3), 20 + 10 * number, np.uint8)
            rgb[:16, :16] = 255
            frame = av.VideoFrame.from_ndarray(rgb, format="rgb24")
            frame.pts, frame.time_base = stamp, Fraction(1, 25)
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
    return path


def times(path):
    return [frame.time for frame in read_frames(path)]


def refusal(path, **options):
    with pytest.raises(InputError) as caught:
        probe(path, **options)
    assert str(path.parent) not in caught.value.detail
    return caught.value.code


def test_times_follow_the_clock_from_the_first_frame(tmp_path):
    path = write(tmp_path / "late.mkv", [1000, 1001, 1003, 1010])
    assert times(path) == pytest.approx([0, 0.04, 0.12, 0.4])


def test_a_stream_without_a_clock_uses_its_rate(tmp_path):
    assert times(write(tmp_path / "raw", range(5), format="h264")) == pytest.approx(np.arange(5) / 25)


def test_a_clock_that_starts_again_keeps_rising(tmp_path):
    part = write(tmp_path / "part.ts", range(5)).read_bytes()
    (tmp_path / "joined").write_bytes(part + part)
    assert times(tmp_path / "joined") == pytest.approx(np.arange(10) / 25)


def test_one_stray_timestamp_does_not_move_the_rest():
    pictures = [SimpleNamespace(time=stamp) for stamp in (0.58, 0.62, None, 0.7, 0.94, 0.78, None, 0.86)]
    assert [time for time, _ in _timed(pictures, 0.04)] == pytest.approx(np.arange(8) / 25)


def test_the_name_does_not_matter(tmp_path):
    assert len(times(write(tmp_path / "notes.txt", range(5), format="mp4"))) == 5


def test_pictures_are_turned_as_a_player_turns_them(tmp_path):
    path = write(tmp_path / "phone.mp4", range(3), adjust=lambda stream: stream.set_display_rotation(90))
    rgb = next(read_frames(path)).rgb
    assert rgb.shape == (64, 48, 3)
    assert rgb[-4, 4, 0] > 240
    assert (probe(path).width, probe(path).height) == (48, 64)


def test_pixels_are_made_square(tmp_path):
    def squeeze(stream):
        stream.codec_context.sample_aspect_ratio = Fraction(2)

    assert next(read_frames(write(tmp_path / "wide.mp4", range(3), adjust=squeeze))).rgb.shape == (48, 128, 3)


def test_a_file_cut_short_gives_what_it_holds(tmp_path):
    whole = write(tmp_path / "whole.ts", range(20), codec="mpeg2video").read_bytes()
    (tmp_path / "cut").write_bytes(whole[: len(whole) * 2 // 3 + 7])
    assert 8 < len(times(tmp_path / "cut")) < 20


@pytest.mark.parametrize(
    ("content", "code"),
    [(b"", "empty_file"), (b"plain words\n" * 500, "not_video"), (bytes(range(256)) * 40, "not_video")],
)
def test_what_is_not_video_is_refused(tmp_path, content, code):
    (tmp_path / "clip.mp4").write_bytes(content)
    assert refusal(tmp_path / "clip.mp4") == code


def test_a_photograph_is_refused(tmp_path):
    assert refusal(write(tmp_path / "one.mp4", [0])) == "not_video"


@pytest.mark.parametrize(
    "playlist",
    [
        "ffconcat version 1.0\nfile real.ts\n",
        "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{}\n#EXT-X-ENDLIST\n",
    ],
)
def test_a_playlist_cannot_open_another_file(tmp_path, monkeypatch, playlist):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "list.m3u8").write_text(playlist.format(write(tmp_path / "real.ts", range(5))))
    assert refusal(tmp_path / "list.m3u8") == "not_video"


def test_length_is_limited_whether_or_not_the_file_states_it(tmp_path):
    assert refusal(write(tmp_path / "stated.mp4", range(20)), max_seconds=0.5) == "too_long"
    with pytest.raises(InputError, match="longer than the limit"):
        list(read_frames(write(tmp_path / "raw", range(20), format="h264"), max_seconds=0.5))
