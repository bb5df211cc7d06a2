"""The stretches of a recording's sound that are loud enough, and uneven enough, to be speech."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.ndimage import find_objects, label, maximum_filter1d, uniform_filter1d

from v2t_models.arrays import Floats, Integers
from v2t_models.video.sound import SAMPLE_RATE, read_sound
from v2t_models.video.source import Video

_RATE = 100
"""Levels a second."""
_HOP = SAMPLE_RATE // _RATE
_BLOCK_SECONDS = 120
_ABOVE_FLOOR = 6
"""Decibels. Steady noise and hum never rise this far above their own quietest moments."""
_SPEECH_RANGE = 12
"""Decibels."""
_SYLLABLE, _PADDING = 12, 30
_SHORTEST, _LONGEST = 2 * _RATE, 12 * _RATE
"""Levels. The last two bound the parts of a stretch that has to be divided."""


@dataclass(frozen=True)
class Utterance:
    start: float
    sound: Integers

    @property
    def end(self) -> float:
        return self.start + len(self.sound) / SAMPLE_RATE

    def loud_part(self, start: float, end: float) -> tuple[float, float] | None:
        """The seconds of a stretch that are about as loud as the utterance's speech, if they are many."""
        levels = _levels(self.sound)
        times = self.start + np.arange(len(levels)) / _RATE
        loud = times[(times >= start) & (times < end) & (levels > np.quantile(levels, 0.9) - _SPEECH_RANGE)]
        return (float(loud[0]), float(loud[-1])) if len(loud) > _SYLLABLE else None


def utterances_of(video: Video, start: float, end: float) -> Iterator[Utterance]:
    """In order, and the same each time. One block of sound is held at once."""
    while start < end:
        stop = min(start + _BLOCK_SECONDS, end)
        sound = read_sound(video, start, stop)
        if sound is not None and len(sound) > _HOP:
            levels = _levels(sound)
            spans = [part for span in _loud(levels) for part in _divided(span, levels)]
            if stop < end and spans and spans[-1].stop == len(levels):
                stop = start + spans.pop().start / _RATE
            for span in spans:
                yield Utterance(start + span.start / _RATE, sound[span.start * _HOP : span.stop * _HOP])
        start = stop


def _levels(sound: Integers) -> Floats:
    """Decibels of the slope, which leaves out hum and rumble."""
    slopes = np.diff(sound.astype(np.float32), prepend=sound[0])[: len(sound) // _HOP * _HOP]
    levels: Floats = 10 * np.log10(uniform_filter1d((slopes.reshape(-1, _HOP) ** 2).mean(axis=1), 5) + 1)
    return levels


def _loud(levels: Floats) -> list[slice]:
    loud = levels > np.quantile(levels, 0.05) + _ABOVE_FLOOR
    return [span for (span,) in find_objects(label(maximum_filter1d(loud, 2 * _PADDING + 1))[0])]


def _divided(span: slice, levels: Floats) -> list[slice]:
    """At its quietest moments."""
    if span.stop - span.start <= _LONGEST:
        return [span]
    quietness = uniform_filter1d(levels[span], _PADDING)[_SHORTEST:-_SHORTEST]
    cut = span.start + _SHORTEST + int(quietness.argmin())
    return _divided(slice(span.start, cut), levels) + _divided(slice(cut, span.stop), levels)
