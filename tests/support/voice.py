"""A synthetic voice, by eSpeak NG, for recordings that need sound."""

import ctypes
import shutil
from collections.abc import Sequence
from tempfile import TemporaryDirectory
from typing import Any

import espeakng_loader
import numpy as np
from scipy.signal import resample_poly

from v2t_models.arrays import Integers
from v2t_models.video.sound import SAMPLE_RATE

_SYNCHRONOUS, _RATE_PARAMETER, _WORDS_A_MINUTE = 2, 1, 150
_Callback = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.POINTER(ctypes.c_short), ctypes.c_int, ctypes.c_void_p)


def voiced(lines: Sequence[str], voice: str = "en-us") -> list[Integers]:
    """16-bit samples of each line, with no silence at either end. The same lines give the same samples."""
    with TemporaryDirectory() as folder:  # A copy does not share the state that earlier calls left.
        espeak = ctypes.CDLL(shutil.copy(espeakng_loader.get_library_path(), folder))
    rate = espeak.espeak_Initialize(_SYNCHRONOUS, 0, espeakng_loader.get_data_path().encode(), 0)
    espeak.espeak_ng_SetRandSeed(ctypes.c_long(1))
    pieces: list[int] = []

    def collect(samples: Any, count: int, _: Any) -> int:
        pieces.extend(samples[:count] if count else ())
        return 0

    callback = _Callback(collect)  # It must outlive the synthesis.
    espeak.espeak_SetSynthCallback(callback)
    if espeak.espeak_SetVoiceByName(voice.encode()):
        raise ValueError(f"eSpeak NG has no voice {voice!r}")
    espeak.espeak_SetParameter(_RATE_PARAMETER, _WORDS_A_MINUTE, 0)
    sounds = []
    for line in lines:
        text = line.encode() + b"\0"
        espeak.espeak_Synth(text, ctypes.c_size_t(len(text)), 0, 0, 0, 0, None, None)
        sounds.append(resample_poly(np.trim_zeros(np.array(pieces)) / 2, SAMPLE_RATE, rate).astype(np.int16))
        pieces.clear()
    return sounds
