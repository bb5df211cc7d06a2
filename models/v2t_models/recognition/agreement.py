"""Whether the lips say a sentence's words. A voice can match the text and belong to someone else."""

from collections.abc import Sequence

import numpy as np
from scipy.special import log_softmax

from v2t_models.arrays import Flags, Floats
from v2t_models.features.timeline import RATE
from v2t_models.language.lexicon import Lexicon
from v2t_models.recipe import Recipe
from v2t_models.recognition.composite import composite_of
from v2t_models.recognition.hearing import heard_alignment
from v2t_models.recognition.schedule import Sentence, TrainedHmms, train_hmms
from v2t_models.recognition.units import SILENCE_STATES

_PLAIN = Recipe(units="visemes", scorer="mixtures", mixtures=1)
"""Too few parameters to learn any one speaker's words by heart."""
_FEWEST_FRAMES, _MOST_FRAMES = 120 * RATE, 400 * RATE
"""With fewer, half of the sentences cannot teach enough to judge the rest. More would teach no better."""
_SCORE_SCALE = 0.3
_LEAST_SHARE = 0.2
"""Of the gain of the better sentences."""
_CHANCE = 5
"""Only chance takes gains below zero, and it takes the best about this many times as far above."""


def agreeing(sentences: Sequence[Sentence], lexicon: Lexicon) -> Flags:
    """(sentences,). Those that were heard are judged at the sound's times, and the rest at their best."""
    gains = _gains(sentences, lexicon)
    agree, heard = np.ones(len(sentences), bool), np.array([bool(each.heard) for each in sentences])
    for kind in (kind for kind in (heard, ~heard) if kind.any()):
        poor, good = np.quantile(gains[kind], [0.1, 0.75])
        agree[kind] = gains[kind] >= max(_LEAST_SHARE * good, -_CHANCE * poor)
    return agree


def _gains(sentences: Sequence[Sentence], lexicon: Lexicon) -> Floats:
    """Each by models that did not learn from it, where there is footage enough."""
    frames = sum(len(each.features) for each in sentences)
    half = np.random.default_rng(0).permutation(len(sentences)) % 2  # Not by turns, as speakers take them.
    if frames < _FEWEST_FRAMES or len(sentences) < 2:
        judges = [train_hmms(sentences, lexicon, _PLAIN)] * 2
    else:
        halves = [
            [each for each, own in zip(sentences, half, strict=True) if own == other] for other in (1, 0)
        ]
        judges = [train_hmms(each[:: -(-frames // (2 * _MOST_FRAMES))], lexicon, _PLAIN) for each in halves]
    return np.array([_gain(each, judges[own], lexicon) for each, own in zip(sentences, half, strict=True)])


def _gain(sentence: Sentence, hmms: TrainedHmms, lexicon: Lexicon) -> float:
    """Nats a frame, by which the words' states fit better where they were aligned than shuffled."""
    seen = sentence.timeline.seen
    scores = _SCORE_SCALE * hmms.scorer.scores(sentence.features) * seen[:, None]
    if sentence.heard:
        states = heard_alignment(sentence.heard, sentence.timeline, lexicon, hmms.units).states
    else:
        composite = composite_of(sentence.words, lexicon, hmms.units)
        states = composite.align(hmms.stay, composite.states, scores).states
    spoken = seen & ~np.isin(states, SILENCE_STATES)
    if not spoken.any():
        return 0.0
    fits, states = log_softmax(scores[spoken], axis=1), states[spoken]
    return float(fits[np.arange(len(states)), states].mean() - fits.mean(axis=0)[states].mean())
