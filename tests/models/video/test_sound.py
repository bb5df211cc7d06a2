import av
import numpy as np
import pytest

from tests.models.video.files import clicks, clicks_in, encoded_sound, film, joined
from v2t_models.video.sound import SAMPLE_RATE, read_sound
from v2t_models.video.source import Video


@pytest.mark.parametrize(("video_start", "sound_start"), [(0, 0), (1, 0), (0, 1)])
def test_sound_is_timed_from_the_first_picture(tmp_path, video_start, sound_start):
    """Whichever stream starts first, there is a click at 1.5 s on the file's clock."""
    with av.open(str(tmp_path / "take.mkv"), "w") as container:
        video = container.add_stream("mpeg4", 25, width=64, height=48)
        audio = container.add_stream("pcm_s16le", 48000, layout="mono")
        samples = np.zeros((1, 96000), np.int16)
        samples[0, int((1.5 - sound_start) * 48000) :][:9] = 20000
        sound = av.AudioFrame.from_ndarray(samples, "s16", "mono")
        sound.sample_rate, sound.pts = 48000, sound_start * 48000
        container.mux(audio.encode(sound))
        for number in range(50):
            picture = av.VideoFrame.from_ndarray(np.zeros((48, 64, 3), np.uint8), "rgb24")
            picture.pts = 25 * video_start + number
            container.mux(video.encode(picture))
    sound = read_sound(Video(tmp_path / "take.mkv"), 0, 2)
    assert len(sound) == 2 * SAMPLE_RATE
    assert sound.argmax() / SAMPLE_RATE == pytest.approx(1.5 - video_start, abs=0.005)


def test_silent_footage_has_no_sound(faceless_video):
    assert read_sound(Video(faceless_video), 0, 1) is None


@pytest.mark.parametrize(
    ("format", "codec", "rate"),
    [
        ("mp4", "aac", 44100),
        ("matroska", "libopus", 48000),
        ("mpegts", "aac", 16000),
        ("vob", "mp2", 32000),
        ("avi", "pcm_mulaw", 8000),
        ("mov", "pcm_s16le", 16000),
        ("flv", "aac", 16000),
    ],
)
def test_any_stretch_is_in_step_with_the_pictures(tmp_path, format, codec, rate):
    moments = np.arange(0.5, 8)
    sound = codec, clicks(8, moments, rate), rate, 0
    video = Video(film(tmp_path / "talk", format, stamps=range(200), sound=sound, bf="0"))
    assert clicks_in(read_sound(video)) == pytest.approx(moments, abs=0.003)
    for start in 0.2, 2.45, 4, 6.7:
        part = read_sound(video, start, start + 1)
        assert len(part) == SAMPLE_RATE
        assert clicks_in(part) == pytest.approx([(0.5 - start) % 1], abs=0.003)


@pytest.mark.parametrize("step", [0, 25, 500_000], ids=["starts again", "goes on", "is set forward"])
def test_joined_files_stay_in_step_though_each_has_less_sound_than_picture(tmp_path, step):
    def part(number):
        first, sound = 25 + number * step, clicks(0.9, [0.5], 48000)
        stamps = range(first, first + 25)
        return film(tmp_path / str(number), "mpegts", "libx264", stamps, ("mp2", sound, 48000, first / 25))

    video = Video(joined(*map(part, range(8))))
    moments = video.index.times[12::25] + 0.02
    assert clicks_in(read_sound(video)) == pytest.approx(moments, abs=0.003)
    assert clicks_in(read_sound(video, moments[6] - 0.4, moments[6] + 0.4)) == pytest.approx([0.4], abs=0.003)


def test_sound_after_damage_keeps_its_time(tmp_path):
    path = film(tmp_path / "talk", "mpegts", sound=("mp2", clicks(3.6, [0.3, 3.3]), 16000, 0))
    content = path.read_bytes()
    path.write_bytes(content[: len(content) // 3] + content[len(content) // 2 :])
    assert clicks_in(read_sound(Video(path))) == pytest.approx([0.3, 3.3], abs=0.003)


@pytest.mark.parametrize("gains", [(1, 0), (0, 1), (1, -1)])
def test_no_channel_is_lost_or_cancelled(tmp_path, gains):
    samples = clicks(1, [0.5]) * np.array(gains, np.int16)[:, None]
    path = film(tmp_path / "talk", "mov", stamps=range(25), sound=("pcm_s16le", samples, 16000, 0))
    assert clicks_in(read_sound(Video(path))) == pytest.approx([0.5], abs=0.001)


def test_the_default_stream_is_taken(tmp_path):
    with av.open(str(tmp_path / "talk.mkv"), "w") as container:
        video = container.add_stream("mpeg4", 25, width=64, height=48)
        sounds = [encoded_sound(container, "pcm_s16le", clicks(1, [at]), 16000, 0) for at in (0.2, 0.7)]
        container.streams.audio[1].disposition = av.stream.Disposition.default
        for _ in range(25):
            container.mux(video.encode(av.VideoFrame.from_ndarray(np.zeros((48, 64), np.uint8), "gray")))
        container.mux(sounds[0] + sounds[1])
    assert clicks_in(read_sound(Video(tmp_path / "talk.mkv"))) == pytest.approx([0.7], abs=0.001)


def test_a_rate_that_moves_the_pictures_leaves_them_no_sound(tmp_path):
    path = film(tmp_path / "talk", "mp4", sound=("aac", clicks(3, [1]), 16000, 0))
    assert read_sound(Video(path, 12.5)) is None
    assert clicks_in(read_sound(Video(path, 25))) == pytest.approx([1], abs=0.003)
