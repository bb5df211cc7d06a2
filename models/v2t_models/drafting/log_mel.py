"""Whisper's input: a log-mel spectrogram of 30 seconds (Radford et al. 2022, section 2.2)."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from v2t_models.arrays import Floats, Integers
from v2t_models.video.sound import SAMPLE_RATE

WINDOW_SECONDS = 30
HOP = 160
_LENGTH = 400
"""Samples in each transform."""
_RANGE = 8
"""Powers of ten below the loudest band."""


def log_mel(sound: Integers, bands: int) -> Floats:
    """(bands, 3000), from 16-bit samples, which are padded with silence."""
    samples = np.pad(sound / 32768, (0, WINDOW_SECONDS * SAMPLE_RATE - len(sound)))
    frames = sliding_window_view(np.pad(samples, _LENGTH // 2, "reflect"), _LENGTH)[:-1:HOP]
    power = np.abs(np.fft.rfft(frames * np.hanning(_LENGTH + 1)[:-1])) ** 2
    levels = np.log10(np.maximum(_filters(bands) @ power.T, 1e-10))
    scaled: Floats = (np.maximum(levels, levels.max() - _RANGE) / 4 + 1).astype(np.float32)
    return scaled


def _filters(bands: int) -> Floats:
    """(bands, frequencies): triangles of equal area on Slaney's mel scale, which is linear up to 1 kHz."""
    growth = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(SAMPLE_RATE / 2000) / growth, bands + 2)
    corners = np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp(growth * (mels - 15)))
    frequencies = np.fft.rfftfreq(_LENGTH, 1 / SAMPLE_RATE)
    triangles = sliding_window_view(corners, 3)
    return np.array([np.interp(frequencies, each, [0, 2 / (each[2] - each[0]), 0]) for each in triangles])
