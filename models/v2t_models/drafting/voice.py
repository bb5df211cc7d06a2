"""Where sound may hold a voice. Whisper invents text for silence and noise, so it is given neither."""

import numpy as np
from pocketsphinx import Vad
from scipy.ndimage import uniform_filter1d, white_tophat

from v2t_models.arrays import Flags, Integers
from v2t_models.video.sound import SAMPLE_RATE

FRAME_SECONDS = 0.03
_FRAME = round(FRAME_SECONDS * SAMPLE_RATE)
_BAND = slice(round(250 * FRAME_SECONDS), round(3500 * FRAME_SECONDS))
_RISE = 5.0
"""Decibels."""
_LONGEST_BURST, _PAUSE = 50, 13
"""Frames."""
_LOUD = 16000


def levelled(sound: Integers) -> Integers:
    """As loud as a good recording, but for the odd bang, which is clipped."""
    gain = _LOUD / max(float(np.percentile(np.abs(sound / 1), 99.9)), 30)
    louder: Integers = (sound * gain).clip(-32767, 32767).astype(np.int16)
    return louder


def voiced(sound: Integers) -> Flags:
    """(frames,). The detector takes loud hiss or hum for a voice, so the level must also rise and fall."""
    frames = sound[: len(sound) // _FRAME * _FRAME].reshape(-1, _FRAME)
    detector = Vad(Vad.LOOSE, SAMPLE_RATE, FRAME_SECONDS)
    detected = np.array([detector.is_speech(frame.tobytes()) for frame in frames], bool)
    power = np.square(np.abs(np.fft.rfft(frames * np.hanning(_FRAME))[:, _BAND])).mean(axis=1)
    decibels = uniform_filter1d(10 * np.log10(power + 1), 3)
    voice: Flags = detected & (white_tophat(decibels, _LONGEST_BURST) > _RISE)
    return voice


def last_pause(voice: Flags) -> float:
    """Seconds to the last of the quietest moments in the second half."""
    talk = np.convolve(voice, np.ones(_PAUSE), "same")[len(voice) // 2 : -_PAUSE // 2]
    return (len(voice) // 2 + int(np.flatnonzero(talk == talk.min())[-1])) * FRAME_SECONDS
