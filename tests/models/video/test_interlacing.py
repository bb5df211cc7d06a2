import av
import numpy as np
import pytest
from av.codec.context import Flags

from tests.models.video.files import encode, joined
from v2t_models.video.frames import read_frames
from v2t_models.video.source import Video

STEP = 4
"""Pixels that the bar moves from one field to the next."""


def scene(field):
    rgb = np.full((96, 160, 3), (30, 60, 120), np.uint8)
    rgb[:, 8 + STEP * field : 24 + STEP * field] = 220
    return rgb


def woven(number, top_first=True):
    rgb = scene(2 * number)
    rgb[int(top_first) :: 2] = scene(2 * number + 1)[int(top_first) :: 2]
    return rgb


def write_woven(path, codec, stamps, top_first=True, flagged=True):
    """MJPEG has only the container's word. The other encoders flag each frame as bottom field first."""

    def adjust(stream):
        stream.codec_context.bit_rate = 20_000_000
        if flagged and codec == "mjpeg":
            stream.codec_context.field_order = 2 if top_first else 3
        elif flagged:
            stream.codec_context.flags |= Flags.interlaced_dct

    pictures = [woven(number, top_first) for number in range(len(stamps))]
    return encode(path, pictures, stamps, codec=codec, adjust=adjust)


def wrong_share(frame, number):
    """Of the pixels, against the scene at the moment of the frame's first field."""
    return (np.abs(frame.rgb[..., 1].astype(int) - scene(2 * number)[..., 1]) > 60).mean()


@pytest.mark.parametrize(
    ("codec", "top_first"), [("mpeg2video", False), ("libx264", False), ("mjpeg", True), ("mjpeg", False)]
)
def test_each_frame_shows_its_first_field_at_its_own_time(tmp_path, codec, top_first):
    stamps = [0, 1, 2, 3, 6, 7, 8, 20]
    frames = list(read_frames(Video(write_woven(tmp_path / "tape.mov", codec, stamps, top_first))))
    assert [frame.time for frame in frames] == pytest.approx(np.array(stamps) / 25)
    assert max(wrong_share(frame, number) for number, frame in enumerate(frames)) < 0.002
    assert frames[3].rgb[48, -4].tolist() == pytest.approx((30, 60, 120), abs=4)


def test_frames_that_are_not_flagged_are_untouched(tmp_path):
    path = write_woven(tmp_path / "film.mkv", "mpeg2video", range(5), flagged=False)
    with av.open(path) as container:
        coded = [picture.to_ndarray(format="rgb24") for picture in container.decode()]
    assert np.abs(np.array([frame.rgb for frame in read_frames(Video(path))], int) - coded).max() <= 3


def test_a_file_may_mix_both_kinds(tmp_path):
    parts = [
        write_woven(tmp_path / f"{part}.ts", "libx264", range(5 * part, 5 * part + 5), False, part != 1)
        for part in range(3)
    ]
    frames = list(read_frames(Video(joined(*parts))))
    assert [frame.time for frame in frames] == pytest.approx(np.arange(15) / 25)
    combed = [wrong_share(frame, number % 5) > 0.01 for number, frame in enumerate(frames)]
    assert combed == [False] * 5 + [True] * 5 + [False] * 5
