import av
import numpy as np
import pytest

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
