"""Words to movements of the mouth, by Cohen and Massaro's dominance model of co-articulation.

Each phone pulls each articulator towards a target, most strongly at its own middle. The mouth is the weighted
mean of the pulls, so a phone that leaves an articulator free takes the shape of its neighbours. The targets
are plausible, not measured from anyone.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from v2t_models.arrays import Floats
from v2t_models.language.lexicon import lexicon_for
from v2t_models.language.phones import SILENCE


class Mouth(NamedTuple):
    """Each is 0 at rest and 1 at its fullest."""

    jaw: float = 0
    gap: float = 0
    """Between the lips."""
    spread: float = 0
    """Down to -1 for rounded lips."""
    pout: float = 0
    """Down to -1 for lips pressed thin."""
    tuck: float = 0
    """Of the lower lip under the upper teeth."""
    tongue: float = 0
    """0.5 is behind the upper teeth, and 1 is between the teeth."""


_VOWEL = Mouth(1, 1, 1, 1, 1, 1)
_GESTURES = {  # phones: (target, dominance)
    SILENCE: (Mouth(0, 0.02), Mouth(0.5, 0.5, 0.5, 0.5, 1, 1)),
    "P B": (Mouth(0.05, -0.1, 0, -0.9), Mouth(1, 8, 0.3, 4, 1, 1)),
    "M": (Mouth(0.1, -0.1, 0, -0.5), Mouth(1, 8, 0.3, 4, 1, 1)),
    "F V": (Mouth(0.1, 0.16, 0.15, -0.3, 1), Mouth(2, 6, 0.7, 2, 8, 1)),
    "TH DH": (Mouth(0.3, 0.38, 0.1, 0, 0, 1), Mouth(2, 2, 0.4, 0.5, 1, 8)),
    "T D N": (Mouth(0.2, 0.3, 0.2, 0, 0, 0.4), Mouth(1.5, 0.8, 0.3, 0.3, 1, 3)),
    "L": (Mouth(0.45, 0.45, 0.1, 0, 0, 0.65), Mouth(1, 0.8, 0.3, 0.3, 1, 5)),
    "S Z": (Mouth(0.03, 0.3, 0.55), Mouth(5, 2, 0.8, 0.5, 1, 1)),
    "CH JH SH ZH": (Mouth(0.08, 0.45, -0.45, 1), Mouth(4, 2, 2, 3, 1, 1)),
    "K G NG HH": (Mouth(0.35, 0.4, 0.1), Mouth(0.6, 0.5, 0.05, 0.05, 1, 1)),
    "W": (Mouth(0.15, 0.12, -1, 0.9), Mouth(1, 4, 4, 3, 1, 1)),
    "R ER": (Mouth(0.22, 0.28, -0.5, 0.5), Mouth(1, 1.5, 1.5, 1.5, 1, 1)),
    "IY Y": (Mouth(0.18, 0.38, 1, -0.3), _VOWEL),
    "IH": (Mouth(0.3, 0.42, 0.55), _VOWEL),
    "EH": (Mouth(0.55, 0.62, 0.5), _VOWEL),
    "AE": (Mouth(0.85, 0.9, 0.6), _VOWEL),
    "AH": (Mouth(0.5, 0.55), _VOWEL),
    "AA": (Mouth(1, 1, -0.1), _VOWEL),
    "AO": (Mouth(0.75, 0.68, -0.65, 0.5), _VOWEL),
    "UH": (Mouth(0.35, 0.33, -0.65, 0.6), _VOWEL),
    "UW": (Mouth(0.25, 0.2, -1, 1), Mouth(1, 1.5, 2, 2, 1, 1)),
}
_GESTURE_OF = {phone: gesture for phones, gesture in _GESTURES.items() for phone in phones.split()}
_GLIDES = {"AY": ("AA", "IH"), "AW": ("AA", "UH"), "EY": ("EH", "IY"), "OW": ("AO", "UW"), "OY": ("AO", "IY")}

_CONSONANT_SECONDS, _VOWEL_SECONDS, _GLIDE_PART_SECONDS = 0.08, 0.13, 0.09
_REACH_SECONDS = 0.025
"""A pull falls by a factor of e over this long, outside the middle half of its phone."""


@dataclass(frozen=True)
class SpokenWord:
    word: str
    start: float
    end: float


@dataclass(frozen=True)
class Speech:
    """One performance of a sentence. Times are seconds."""

    words: tuple[SpokenWord, ...]
    edges: Floats
    """(gestures + 1,)"""
    targets: Floats
    """(gestures, articulators)"""
    dominances: Floats
    """(gestures, articulators)"""

    @property
    def duration(self) -> float:
        return float(self.edges[-1])

    def mouths(self, times: Floats) -> list[Mouth]:
        middles, lengths = (self.edges[1:] + self.edges[:-1]) / 2, np.diff(self.edges)
        distances = np.maximum(np.abs(times[:, None] - middles) - lengths / 4, 0)
        pulls = np.exp(-distances / _REACH_SECONDS)[:, :, None] * self.dominances
        blended = (pulls * self.targets).sum(axis=1) / pulls.sum(axis=1)
        return [Mouth(*articulators) for articulators in blended.tolist()]


def speak(words: Sequence[str], rng: np.random.Generator) -> Speech:
    """Say `words` between two pauses, with a tempo, an effort and small slips of its own."""
    lexicon, tempo = lexicon_for(words), rng.uniform(0.88, 1.12)
    phones, edges, spoken = [SILENCE], [0.0, rng.uniform(0.3, 0.5)], []
    for word in words:
        start = edges[-1]
        for phone in lexicon[word][0]:
            for part in _GLIDES.get(phone, (phone,)):
                phones.append(part)
                edges.append(edges[-1] + _usual_seconds(phone) * tempo * rng.lognormal(0, 0.15))
        spoken.append(SpokenWord(word, start, edges[-1]))
    phones.append(SILENCE)
    edges.append(edges[-1] + rng.uniform(0.3, 0.5))
    targets, dominances = np.array([_GESTURE_OF[phone] for phone in phones]).swapaxes(0, 1)
    effort = rng.uniform(0.9, 1.1) * rng.normal(1, 0.08, targets.shape)
    return Speech(tuple(spoken), np.array(edges), targets * effort, dominances)


def _usual_seconds(phone: str) -> float:
    if phone in _GLIDES:
        return _GLIDE_PART_SECONDS
    return _VOWEL_SECONDS if phone[0] in "AEIOU" else _CONSONANT_SECONDS
