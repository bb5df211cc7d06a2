"""The drawn talker as enrolment footage: with a voice, or in company."""

import subprocess
from pathlib import Path

from tests.support.scenes import pasted, stranger
from tests.support.voice import voiced
from v2t_models.synthetic.footage import SIZE, draw_frames, write_video
from v2t_models.video.sound import SAMPLE_RATE

SAID = "good morning thank you very much"


def with_voice(path: Path) -> Path:
    silent = path.with_suffix(".silent.mp4")
    write_video(silent, draw_frames(SAID.split(), 0).frames)
    inputs = "-i", silent, "-f", "s16le", "-ar", str(SAMPLE_RATE), "-i", "-"
    command = ["ffmpeg", "-v", "error", *inputs, "-af", "adelay=200,apad", "-shortest", "-c:v", "copy", path]
    subprocess.run(command, input=voiced([SAID])[0].tobytes(), check=True)
    return path


def in_company(path: Path) -> Path:
    """The talker says "set blue" on the left, beside a stranger."""
    pictures, (width, height) = draw_frames(["set", "blue"], 0).frames, SIZE
    pairs = zip(pictures, stranger(pictures), strict=True)
    write_video(path, [pasted((2 * width, height), (a, 0, 0, 1), (b, width, 0, 1)) for a, b in pairs])
    return path
