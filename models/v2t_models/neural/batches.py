"""Batches for training: stretches of the enrolment, each changed a little every time that it is shown."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from v2t_models.arrays import Floats, Integers
from v2t_models.features.mouth import MOUTH_SIZE
from v2t_models.kernel import kernel
from v2t_models.neural.inputs import CROP_SIZE, LEVELS, Inputs
from v2t_models.neural.splicing import Lesson, Piece, Splicer
from v2t_models.recognition.units import SHORT_PAUSE_STATES

STRETCHES, PICTURES = 12, 40

_FROZEN = 0.01
_PADDED = 0.25
"""Of the slowed stretches, those whose pictures are repeated and not blended, as recorders export them."""
_WITH_AAM = 0.5
"""The AAM's parameters are hidden the rest of the time, or the network would lean on them alone."""
_JITTER, _ZOOM, _ROLL, _GAIN = 0.3, 0.05, 0.04, 0.2
"""Standard deviations: pixels in each picture, and then ratios and radians."""


class Diet(NamedTuple):
    """Shares of the stretches, but for `shift`, which is a standard deviation in pixels."""

    real_camera: float
    slowed: float
    softened: float
    mirrored: float
    shift: float


MIXED = Diet(real_camera=0.5, slowed=0.35, softened=0.25, mirrored=0.15, shift=1.1)
CLEAR = Diet(real_camera=0.8, slowed=0.15, softened=0.05, mirrored=0.0, shift=0.8)
"""Fine detail tells letters apart, and a network that is often shown poor copies learns to ignore it."""


class Batch(NamedTuple):
    pixels: Floats
    """(stretches, pictures, pixels)."""
    parameters: Floats
    states: Integers
    """(stretches, feature frames), `UNLABELLED` in gaps."""


def batches(lessons: Sequence[Lesson], diet: Diet, rng: np.random.Generator) -> Iterator[Batch]:
    splicer = Splicer(lessons, rng)
    noise = rng.standard_normal((20 * PICTURES, *MOUTH_SIZE[::-1]), np.float32)
    while True:
        stretches = [_shown(splicer.stretch(PICTURES), diet, noise, rng) for _ in range(STRETCHES)]
        yield Batch(*map(np.array, zip(*stretches, strict=True)))


def _shown(
    pieces: list[Piece], diet: Diet, noise: Floats, rng: np.random.Generator
) -> tuple[Floats, Floats, Integers]:
    camera = 0 if rng.random() < diet.real_camera else int(rng.integers(1, 2**16))
    copies = [(_copy(lesson, camera), positions) for lesson, positions in pieces]
    mouths = np.concatenate([copy.mouths[positions] for copy, positions in copies], dtype=np.float32)
    parameters = np.concatenate([copy.parameters[positions] for copy, positions in copies])
    states = np.concatenate([lesson.states_at(positions) for lesson, positions in pieces])
    if rng.random() < _FROZEN:  # Lips that do not move say nothing, whatever their shape.
        mouths[:], parameters[:] = mouths[PICTURES // 2], parameters[PICTURES // 2]
        states[:] = SHORT_PAUSE_STATES
    if rng.random() < diet.softened:
        mouths = _softened(mouths, noise, rng)
    pixels = _cropped(mouths, _placements(diet, rng), np.float32(rng.lognormal(0, _GAIN) / LEVELS))
    if camera == 0 and rng.random() < diet.slowed:
        blend = _slower(rng)
        pixels, parameters = blend @ pixels, blend @ parameters
    return pixels, parameters * np.float32((rng.random() < _WITH_AAM) / _WITH_AAM), states


def _copy(lesson: Lesson, camera: int) -> Inputs:
    real, *simulated = lesson.copies
    return simulated[camera % len(simulated)] if camera and simulated else real


def _softened(mouths: Floats, noise: Floats, rng: np.random.Generator) -> Floats:
    """Noise and then blur, as when a small, noisy face is enlarged."""
    start, blur = rng.integers(len(noise) - PICTURES), rng.uniform(0.4, 1.4)
    noisy = mouths + noise[start : start + PICTURES] * np.float32(rng.uniform(0, 0.4) * LEVELS * blur)
    blurred = cv2.GaussianBlur(noisy.reshape(-1, MOUTH_SIZE[0]), (7, 7), blur)
    return np.asarray(blurred, np.float32).reshape(mouths.shape)


def _slower(rng: np.random.Generator) -> Floats:
    """(pictures, pictures): keeps some pictures, as a slower camera does, and blends the rest from them."""
    step = rng.uniform(1.2, 2.8)
    kept = np.unique(
        np.arange(-step * rng.random(), PICTURES + step, step).round().clip(0, PICTURES - 1)
    ).astype(int)
    place = np.interp(np.arange(PICTURES), kept, np.arange(len(kept)))
    if rng.random() < _PADDED:
        place = place.round()
    blend = np.zeros((PICTURES, PICTURES), np.float32)
    blend[:, kept] = np.maximum(1 - np.abs(place[:, None] - np.arange(len(kept))), 0)
    return blend


def _placements(diet: Diet, rng: np.random.Generator) -> Floats:
    """(pictures, 2, 3): from the crop to the stored picture, with a tracker's errors and jitter."""
    roll, zooms = rng.normal(0, _ROLL), rng.lognormal(rng.normal(0, _ZOOM), _ZOOM / 2, 2)
    mirror = (-1 if rng.random() < diet.mirrored else 1), 1
    linear = np.array([[1, -roll], [roll, 1]]) * zooms * mirror
    centre = (
        (np.array(MOUTH_SIZE) - 1) / 2 + rng.normal(0, diet.shift, 2) - linear @ (np.array(CROP_SIZE) - 1) / 2
    )
    placements = np.empty((PICTURES, 2, 3), np.float32)
    placements[..., :2] = linear
    placements[..., 2] = rng.normal(centre, _JITTER * rng.random(), (PICTURES, 2))
    return placements


@kernel
def _cropped(mouths: Floats, placements: Floats, gain: np.float32) -> Floats:
    """(pictures, pixels), bilinear. One call for a whole stretch, where OpenCV would need one a picture."""
    width, height = CROP_SIZE
    crops = np.empty((len(mouths), height * width), np.float32)
    zero, one = np.float32(0), np.uint32(1)
    right, bottom = np.float32(mouths.shape[2] - 1.01), np.float32(mouths.shape[1] - 1.01)
    for picture in range(len(mouths)):
        mouth, ((xx, xy, x0), (yx, yy, y0)) = mouths[picture], placements[picture]
        for row in range(height):
            for column in range(width):
                x = min(max(xx * np.float32(column) + xy * np.float32(row) + x0, zero), right)
                y = min(max(yx * np.float32(column) + yy * np.float32(row) + y0, zero), bottom)
                i, j = np.uint32(y), np.uint32(x)
                upper = mouth[i, j] + (x - np.float32(j)) * (mouth[i, j + one] - mouth[i, j])
                lower = mouth[i + one, j] + (x - np.float32(j)) * (
                    mouth[i + one, j + one] - mouth[i + one, j]
                )
                crops[picture, row * width + column] = gain * (upper + (y - np.float32(i)) * (lower - upper))
    return crops
