"""How far a recording's pictures run behind its sound."""

from collections.abc import Sequence

import numpy as np

from v2t_models.arrays import Floats
from v2t_models.language.phones import VISEME_OF
from v2t_models.recognition.schedule import Sentence
from v2t_models.recognition.units import STATES_PER_UNIT

_LAGS = np.arange(-0.7, 0.7, 0.02)
_MODES = 20
_NATURAL_LAG = -0.04
"""Seconds. The lips take a phone's shape a little before it is heard."""
_NOTICEABLE = 0.07
_FEWEST_PHONES = 100
_CLEAR_PEAK = 1.5
"""Times the median over all lags."""


def lag_of(sentences: Sequence[Sentence]) -> float:
    """Seconds: the lag at which the heard visemes explain most of the lips. Zero if slight or unclear."""
    heard = [(each, word) for each in sentences for word in each.heard or ()]
    visemes = np.array([VISEME_OF[phone] for _, word in heard for phone in word.spoken[1]])
    if len(visemes) < _FEWEST_PHONES:
        return 0.0
    lips = np.concatenate([_around(sentence, word.edges[::STATES_PER_UNIT]) for sentence, word in heard])
    lips = (lips - lips.mean(axis=0)) / (lips.std(axis=(0, 1)) + 1e-6)
    explained = np.sum(
        [
            (lips[visemes == each].sum(axis=0) ** 2).sum(axis=1) / (visemes == each).sum()
            for each in np.unique(visemes)
        ],
        axis=0,
    )
    lag = float(_LAGS[explained.argmax()]) - _NATURAL_LAG
    return lag if abs(lag) > _NOTICEABLE and explained.max() > _CLEAR_PEAK * np.median(explained) else 0.0


def _around(sentence: Sentence, edges: Floats) -> Floats:
    """(phones, lags, modes): the lips at each lag from the middle of each phone."""
    times = np.add.outer((edges[:-1] + edges[1:]) / 2, _LAGS)
    frames = np.searchsorted(sentence.timeline.centres, times).clip(0, len(sentence.features) - 1)
    return sentence.features[frames, :_MODES]
