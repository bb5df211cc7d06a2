"""The drawn talker as a camera would see it: a moving head, changing light and sensor noise."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import av
import cv2
import numpy as np

from v2t_models.arrays import Floats, Image
from v2t_models.geometry import similarity, transformed
from v2t_models.synthetic.articulation import SpokenWord, speak
from v2t_models.synthetic.face import BETWEEN_EYES, SIZE, draw_face
from v2t_models.synthetic.mouth import lips_of

RATE = 25
"""Frames a second."""

_NECK = np.add(BETWEEN_EYES, (0, 110))
_NOISE_LEVELS, _NOISE_ZERO, _NOISE_SLACK = 2.5, 128, 64


@dataclass(frozen=True)
class Footage:
    """Frames with the truth about them. Frame n is at n / `RATE` seconds."""

    frames: Image
    """(frames, height, width, 3), RGB bytes."""
    words: tuple[SpokenWord, ...]
    lips: Floats
    """(frames, 6, 2), pixels: the corners on the picture's left and right, then down the middle the top of
    the upper lip, its inner edge, the inner edge of the lower lip and its bottom."""


def draw_frames(words: Sequence[str], seed: int | Sequence[int]) -> Footage:
    """The talker saying `words`, which are any in the dictionary. The same seed gives the same frames."""
    rng = np.random.default_rng(seed)
    speech = speak(words, rng)
    times = np.arange(round(speech.duration * RATE)) / RATE
    poses, gains = _head_poses(times, rng), 1 + _wander(times, rng, offset=0.04, sway=0.015)
    frames = np.empty((len(times), SIZE[1], SIZE[0], 3), np.uint8)
    lips = np.empty((len(times), 6, 2))
    for index, (mouth, pose, gain) in enumerate(zip(speech.mouths(times), poses, gains, strict=True)):
        picture = cv2.warpAffine(draw_face(mouth), pose, SIZE, borderMode=cv2.BORDER_REPLICATE)
        cv2.addWeighted(picture, float(gain), _noise(rng), 1, -_NOISE_ZERO, dst=frames[index])
        lips[index] = transformed(pose, lips_of(mouth).landmarks() + BETWEEN_EYES)
    return Footage(frames, speech.words, lips)


def write_video(path: Path, frames: Iterable[Image], rate: int = RATE, numbers: Sequence[int] = ()) -> Path:
    """Silent MPEG-4 video of RGB frames, in the container that the ending of `path` names.

    `numbers` are their times in frames, if they do not just follow on.
    """
    with av.open(str(path), "w", options={"fflags": "+bitexact"}) as container:
        stream = container.add_stream("mpeg4", rate, options={"qmin": "3", "qmax": "3", "threads": "1"})
        for place, rgb in enumerate(frames):
            if place == 0:
                stream.height, stream.width = rgb.shape[:2]
            planes: Image = cv2.cvtColor(rgb, cv2.COLOR_RGB2YUV_I420)
            frame = av.VideoFrame.from_ndarray(planes, format="yuv420p")
            frame.pts = numbers[place] if numbers else place
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
    return path


def _head_poses(times: Floats, rng: np.random.Generator) -> list[Floats]:
    """A transform for each time, from the upright picture to the frame."""
    scales = 1 + _wander(times, rng, offset=0.04, sway=0.01)
    rolls = _wander(times, rng, offset=0.03, sway=0.025)
    shifts = np.column_stack([_wander(times, rng, offset=10, sway=3), _wander(times, rng, offset=4, sway=2)])
    return [
        similarity(scale, roll, _NECK, _NECK + shift)
        for scale, roll, shift in zip(scales, rolls, shifts, strict=True)
    ]


def _wander(times: Floats, rng: np.random.Generator, offset: float, sway: float) -> Floats:
    """A constant of up to `offset` either way, plus slow waves of about `sway`."""
    cycles = rng.uniform(0.15, 0.9, 3) * times[:, None] + rng.random(3)
    return np.asarray(rng.uniform(-offset, offset) + sway * np.sin(2 * np.pi * cycles).sum(axis=1) / 2)


def _noise(rng: np.random.Generator) -> Image:
    """A window at random on one sheet of noise, which costs far less than fresh noise."""
    x, y = rng.integers(_NOISE_SLACK, size=2)
    return _noise_sheet()[y : y + SIZE[1], x : x + SIZE[0]]


@cache
def _noise_sheet() -> Image:
    shape = SIZE[1] + _NOISE_SLACK, SIZE[0] + _NOISE_SLACK, 3
    return np.random.default_rng(0).normal(_NOISE_ZERO, _NOISE_LEVELS, shape).round().astype(np.uint8)
