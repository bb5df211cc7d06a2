"""General English: the commonest words of pocketsphinx's US English model, and their commonest pairs."""

import re
from collections.abc import Mapping
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING

from v2t_models.language.bigram import END, START, Bigram
from v2t_models.language.lexicon import dictionary_words

if TYPE_CHECKING:
    from pocketsphinx import NGramModel

WORDS = 5000
_PAIRED = 700
"""Pairs are looked up among this many words. Rarer words follow and are followed by their own frequency."""
_LEAST_DIRECT = 0.002
_PLAIN_WORD = re.compile(r"[a-z]+('[a-z]+)?")


@cache
def word_frequencies() -> Mapping[str, float]:
    """The probability of each plain word of the dictionary, commonest first."""
    model, base = _model()
    frequency = {
        word: base ** model.prob([word]) for word in dictionary_words() if _PLAIN_WORD.fullmatch(word)
    }
    return dict(sorted(frequency.items(), key=lambda entry: -entry[1]))


@cache
def general_english() -> Bigram:
    import numpy as np  # Late, so that the API starts without it.

    model, base = _model()
    frequency = word_frequencies()
    words = list(islice(frequency, WORDS))
    followers = [END, *words[:_PAIRED]]
    alone = base ** np.array([model.prob([word]) for word in followers])
    direct = {}
    for history in [START, *words[:_PAIRED]]:
        excess = base ** np.array([model.prob([word, history]) for word in followers]) - alone
        excess[0] *= history != START
        direct[history] = {
            followers[index]: float(excess[index]) for index in np.flatnonzero(excess > _LEAST_DIRECT)
        }
    total = sum(frequency[word] for word in words)
    return Bigram({word: frequency[word] / total for word in words}, float(alone[0]), direct)


def _model() -> tuple["NGramModel", float]:
    """The language model, and the base of its logarithms."""
    from pocketsphinx import LogMath, NGramModel, get_model_path

    return NGramModel.readfile(get_model_path("en-us/en-us.lm.bin")), LogMath().exp(1)
