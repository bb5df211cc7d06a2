"""The filler model: any speech at all, as a free loop of pauses, phones and the words that have own units.

Grammars, keywords and disputed phrases all have to explain the lips better than it does.
"""

import math
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from v2t_models.arrays import Flags, Floats, Integers
from v2t_models.decoding.loop import Loop, loop_of
from v2t_models.decoding.sweep import bank_of
from v2t_models.language.lexicon import Pronunciation
from v2t_models.language.phones import PHONES
from v2t_models.recognition.composite import SHORT_PAUSE_PROBABILITY
from v2t_models.recognition.units import SHORT_PAUSE_STATES, SILENCE_STATES, Units

WORD_COST = -4.0
"""The same for every word, so that ratios between paths are about the lips and not what is often said."""
_PHONE_COST = -3.0
_CHEAP_PHONE_COST = -0.35
"""Against a word that has only its phones, or it would lead wherever the filler needs many of them."""
_PAUSES = 2


class FreePath(NamedTuple):
    """The filler's best reading of a clip. Each is (frames,)."""

    scores: Floats
    """Scaled, with each word's or phone's whole score shared evenly among its frames."""
    visual: Floats
    """The same without the cost of entering it."""
    speaking: Flags


@dataclass(frozen=True, eq=False)
class Filler:
    loop: Loop
    """The pauses, then the words, then the phones."""
    words: tuple[tuple[Pronunciation, Integers], ...]
    """How each word is said, and its states."""
    phones: Loop
    """The pauses and the phones alone: a fair rival for a word that has only its phones."""

    def without(self, said: Collection[Pronunciation]) -> Loop:
        return self.loop.without(
            [_PAUSES + place for place, (each, _) in enumerate(self.words) if each in said]
        )

    def best_path(self, shortfalls: Integers) -> FreePath:
        chains, edges, scores = self.loop.route(shortfalls)
        visual, frames = scores - self.loop.costs[chains], np.diff(edges)
        speaking = np.repeat(chains >= _PAUSES, frames)
        return FreePath(np.repeat(scores / frames, frames), np.repeat(visual / frames, frames), speaking)


def filler_of(units: Units, stay: Floats, scale: float) -> Filler:
    words = tuple((said, units.spell(word, said)) for word, said in units.words)
    phones = list(np.unique([units.spell("", (phone,)) for phone in PHONES], axis=0))

    def loop(own: list[Integers], phone_cost: float) -> Loop:
        costs = [math.log(SHORT_PAUSE_PROBABILITY), 0, *[WORD_COST] * len(own), *[phone_cost] * len(phones)]
        return loop_of(bank_of([SHORT_PAUSE_STATES, SILENCE_STATES, *own, *phones], costs, stay, scale))

    return Filler(loop([states for _, states in words], _PHONE_COST), words, loop([], _CHEAP_PHONE_COST))
