"""How much true detail a picture of a face holds, whatever size it has been stretched to.

A resolution is in pixels for each pixel of the view. Nothing here depends on whose face it is.

The power of a face falls as about the cube of spatial frequency. Blur and smooth enlargement show as a
frequency past which it falls much faster. Enlargement by repeating pixels adds false power instead, and shows
as edges that all lie on a grid. Detail that a generative enlarger has invented cannot be told from true.
"""

import cv2
import numpy as np

from v2t_models.arrays import Floats, Image
from v2t_models.features.baseline import UPPER_FACE_SIDE
from v2t_models.geometry import scale_of
from v2t_models.tracking.landmarks import FaceView

FINEST = 1.0
"""The view holds no more, and the reader uses no more."""

_SIDE = UPPER_FACE_SIDE
_TAPER = np.sqrt(np.outer(*[np.hanning(_SIDE + 2)[1:-1]] * 2)).astype(np.float32)
_RINGS = np.rint(np.hypot.outer(np.fft.fftfreq(_SIDE), np.fft.rfftfreq(_SIDE)) * _SIDE).astype(int).ravel()
_FREQUENCIES = np.arange(_SIDE // 2) / _SIDE
"""Cycles for each pixel of the view."""
_WHITENING = _FREQUENCIES**3 / np.bincount(_RINGS)[: len(_FREQUENCIES)]
_COARSE = slice(2, 6)
"""The rings that even a face too small to read still has."""
_LOST = 0.125
"""Of the power that the coarse rings predict."""
_NYQUIST_PER_LOSS = 1.1
"""A camera's highest frequency, over the frequency at which its power counts as lost."""
_NATURAL_SOFTNESS = [0, 0.62, 0.85], [0, 0.62, 1]
"""Every camera is soft near the limit of its pixels, so a share of them in the first list counts as that in
the second."""

_GRID_FREQUENCIES = np.arange(0.08, 0.45, 0.004)
_GRID_WAVES = np.hanning(_SIDE) * np.exp(2j * np.pi * np.outer(_GRID_FREQUENCIES, np.arange(_SIDE)))
_ON_GRID = 0.45
_GRID_CENTRE = np.array([71.5, 68.0])


def spectrum_of(upper_face: Image) -> Floats:
    """The Fourier transform, flattened, as pairs of real and imaginary parts."""
    transform = np.fft.rfft2((upper_face - np.float32(cv2.mean(upper_face)[0])) * _TAPER)
    return transform.reshape(-1, 1).view(transform.real.dtype)


def shared_power(first: Floats, second: Floats, scale: float) -> Floats:
    """(rings,): what two spectra have in common, which leaves out noise. It is level for a sharp face.

    The softening that came of sampling the view from a frame at `scale` is undone.
    """
    power = np.bincount(_RINGS, np.einsum("ij,ij->i", first, second))[: len(_FREQUENCIES)]
    whitened: Floats = power * _WHITENING / np.sinc(np.minimum(_FREQUENCIES / scale, 0.5)) ** 4
    return whitened / max(float(whitened[_COARSE].mean()), 1e-6)


def smooth_resolution(power: Floats, scale: float) -> float:
    """From `shared_power`. It is `scale` itself unless detail runs out well before the file's pixels do."""
    most, smooth = min(scale, FINEST), np.convolve(power, [0.25, 0.5, 0.25], "same")
    lost = np.flatnonzero(smooth[_COARSE.stop :] < _LOST)
    if not len(lost):
        return most
    ring = _COARSE.stop + lost[0]
    above, below = max(smooth[ring - 1], _LOST), smooth[ring]
    resolution = 2 * _NYQUIST_PER_LOSS * (ring - (_LOST - below) / (above - below)) / _SIDE
    return most * float(np.interp(resolution / most, *_NATURAL_SOFTNESS))


def grid_resolution(view: FaceView) -> float:
    """That of the blocks that the picture is made of, or `FINEST` if it is not made of blocks."""
    turn = view.to_frame[:, :2].T / scale_of(view.to_frame)
    to_view = np.column_stack([turn, _GRID_CENTRE - turn.sum(axis=1) * _SIDE / 2])
    size = _SIDE + 1, _SIDE + 1
    square = cv2.warpAffine(view.picture, to_view, size, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
    pixels = square.astype(np.float32)
    strength = np.minimum(_periodicity(pixels), _periodicity(pixels.T))
    return float(_GRID_FREQUENCIES[strength.argmax()]) if strength.max() > _ON_GRID else FINEST


def _periodicity(pixels: Floats) -> Floats:
    """For each grid frequency, 1 if all the steps between rows lie on that grid, and near 0 if none do."""
    steps = pixels[1:] - pixels[:-1]
    energy = np.einsum("ij,ij->i", steps, steps)
    strength: Floats = np.abs(_GRID_WAVES @ energy) / (np.abs(_GRID_WAVES[0]) @ energy + 1e-6)
    return strength
