from fractions import Fraction

import numpy as np
import pytest

from tests.models.video.files import joined, numbers, refusal, times, write
from v2t_models.video.clock import RESET_PAUSE
from v2t_models.video.frames import Frame, read_frames
from v2t_models.video.probe import probe
from v2t_models.video.source import Video


def test_times_follow_the_clock_from_the_first_frame(tmp_path):
    path = write(tmp_path / "late.mkv", [1000, 1001, 1003, 1010])
    assert times(path) == pytest.approx([0, 0.04, 0.12, 0.4])


def test_a_stream_without_a_clock_uses_its_rate(tmp_path):
    assert times(write(tmp_path / "raw", range(5), format="h264")) == pytest.approx(np.arange(5) / 25)


def test_a_clock_that_starts_again_keeps_rising(tmp_path):
    part = write(tmp_path / "part.ts", range(5)).read_bytes()
    (tmp_path / "joined").write_bytes(part + part)
    assert times(tmp_path / "joined") == pytest.approx(np.arange(10) / 25)


def test_the_name_does_not_matter(tmp_path):
    assert len(times(write(tmp_path / "notes.txt", range(5), format="mp4"))) == 5


def test_pictures_are_turned_as_a_player_turns_them(tmp_path):
    path = write(tmp_path / "phone.mp4", range(3), adjust=lambda stream: stream.set_display_rotation(90))
    rgb = next(read_frames(Video(path))).rgb
    assert rgb.shape == (64, 48, 3)
    assert rgb[-4, 4, 0] > 240
    assert (probe(path).width, probe(path).height) == (48, 64)


@pytest.mark.parametrize(
    ("degrees", "flip", "corner"),
    [
        (0, "hflip", (4, -4)),
        (0, "vflip", (-4, 4)),
        (90, "hflip", (-4, -4)),
        (90, "vflip", (4, 4)),
        (180, "hflip", (-4, 4)),
        (270, "hflip", (4, 4)),
    ],
)
def test_pictures_are_mirrored_as_a_player_mirrors_them(tmp_path, degrees, flip, corner):
    def mirror(stream):
        stream.set_display_rotation(degrees, **{flip: True})

    rgb = next(read_frames(Video(write(tmp_path / "selfie.mp4", range(3), adjust=mirror)))).rgb
    assert rgb[corner].min() > 240


def test_a_size_that_changes_stays_that_of_the_first_picture(tmp_path):
    small = write(tmp_path / "small.ts", range(5))
    large = write(tmp_path / "large.ts", range(5, 10), size=(128, 96))
    frames = list(read_frames(Video(joined(small, large))))
    assert [frame.rgb.shape for frame in frames] == [(48, 64, 3)] * 10
    assert numbers(frames) == [*range(5), *range(5)]


def test_a_clock_that_is_set_forward_by_hours_leaves_a_short_gap(tmp_path):
    before, after = write(tmp_path / "a.ts", range(5)), write(tmp_path / "b.ts", range(500_000, 500_005))
    path = joined(before, after)
    assert np.diff(times(path)) == pytest.approx([0.04] * 4 + [RESET_PAUSE] + [0.04] * 4)
    assert probe(path).duration == pytest.approx(0.36 + RESET_PAUSE)


def test_pixels_are_made_square(tmp_path):
    def squeeze(stream):
        stream.codec_context.sample_aspect_ratio = Fraction(2)

    assert next(read_frames(Video(write(tmp_path / "wide.mp4", range(3), adjust=squeeze)))).rgb.shape == (
        48,
        128,
        3,
    )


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


def test_a_frame_is_converted_once_and_only_when_looked_at():
    made = []
    frame = Frame(0.0, lambda: made.append(np.zeros((2, 2, 3), np.uint8)) or made[-1])
    assert not made
    assert frame.rgb is frame.rgb
    assert len(made) == 1


def test_progress_is_the_share_of_the_stretch(tmp_path):
    shares = []
    list(read_frames(Video(write(tmp_path / "clip.mp4", range(20))), 0.39, 0.55, shares.append))
    assert shares == [0.25, 0.5, 0.75, 1]
