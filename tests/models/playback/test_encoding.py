import subprocess

import av
import numpy as np
import pytest

from tests.models.video.files import film
from tests.support.numbered import barred, number_in
from v2t_models.errors import InputError
from v2t_models.playback.encoding import write_copy
from v2t_models.synthetic.footage import write_video
from v2t_models.video.frames import read_frames
from v2t_models.video.probe import probe
from v2t_models.video.source import Video


def copied(video, number=0):
    """The part's description, and each of its frames' time in the clip and picture."""
    info, path = probe(video.path), video.path.with_name("copy")
    copy = write_copy(video, number, (info.width, info.height), path)
    with av.open(str(path)) as container:
        assert [stream.codec_context.name for stream in container.streams] == ["h264"]
        assert container.duration / av.time_base == pytest.approx(copy.end - copy.start, abs=2e-3)
        frames = [(copy.start + each.time, each.to_ndarray(format="rgb24")) for each in container.decode()]
    assert [time for time, _ in frames] == pytest.approx(np.maximum(copy.times, copy.start), abs=2e-5)
    return copy, [picture for _, picture in frames]


@pytest.mark.parametrize("rate", [None, 7.3])
def test_parts_hold_every_frame_on_the_clips_clock_through_waits(tmp_path, rate):
    stamps = np.cumsum([0, *np.random.default_rng(0).integers(1, 6, 99), 700, 1, 1]).tolist()
    video = Video(write_video(tmp_path / "v.mp4", map(barred, range(len(stamps))), numbers=stamps), rate)
    times, seen = video.index.times.tolist(), set()
    for number in range(int(video.index.duration // 10) + 1):
        copy, pictures = copied(video, number)
        numbers = [number_in(picture[9, :, 1]) for picture in pictures]
        assert numbers == list(range(copy.first_frame, copy.first_frame + len(copy.times)))
        assert [*copy.times, copy.next_time] == [*times, None][numbers[0] : numbers[-1] + 2]
        assert copy.times[0] <= copy.start == 10 * number
        seen.update(numbers)
    assert len(seen) == len(stamps) == copy.clip_frames
    with pytest.raises(InputError, match="There is nothing from"):
        copied(video, number + 1)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("odd.mkv", "-vf scale=65:47 -c:v ffv1"),
        ("anamorphic.mpg", "-vf setsar=2 -c:v mpeg2video"),
        ("interlaced.ts", "-flags +ildct+ilme -vf setfield=tff -c:v mpeg2video"),
        ("bare.h264", ""),
        ("full-range.avi", "-c:v mjpeg"),
    ],
)
def test_the_pictures_are_those_that_the_reader_sees(tmp_path, name, options):
    source = ["-f", "lavfi", "-i", "gradients=s=64x48:d=0.4:c0=0xb06050:c1=0x203080:seed=1:speed=0.1"]
    subprocess.run(["ffmpeg", "-v", "error", *source, *options.split(), tmp_path / name], check=True)
    video = Video(tmp_path / name)
    for frame, picture in zip(read_frames(video), copied(video)[1], strict=True):
        height, width = frame.rgb.shape[:2]
        assert picture.shape[:2] == (height + height % 2, width + width % 2)
        assert np.abs(picture[:height, :width].astype(int) - frame.rgb).mean() < 3


def test_a_frame_that_cannot_be_decoded_is_blank_and_named(tmp_path):
    path = film(tmp_path / "v.mov", "mov", "mjpeg", range(8))
    with av.open(str(path)) as container:
        place, size = [(each.pos, each.size) for each in container.demux()][3]
    with path.open("r+b") as file:
        file.seek(place)
        file.write(bytes(size))
    copy, pictures = copied(Video(path))
    assert copy.undecodable == (3,)
    assert [picture.std() < 2 for picture in pictures] == [number == 3 for number in range(8)]
