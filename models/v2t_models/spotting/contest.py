"""Words against the filler: by how much the best path through them beats the best path without them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from v2t_models.arrays import Floats, Integers
from v2t_models.decoding.filler import WORD_COST
from v2t_models.decoding.sweep import Bank, bank_of
from v2t_models.language.lexicon import Pronunciation
from v2t_models.lip_model import LipModel
from v2t_models.recognition.composite import SHORT_PAUSE_PROBABILITY
from v2t_models.recognition.units import SHORT_PAUSE_STATES

Absent = frozenset[Pronunciation]
"""Words that are taken out of the filler."""


@dataclass(frozen=True)
class Term:
    """One word of a keyword or phrase."""

    bank: Bank
    absent: Absent
    """What the filler must do without, or it would hold the word itself. Homophones are one word."""
    enrolled: bool


@dataclass(frozen=True)
class Leads:
    """Each is (frames + 1,), for a phrase that ends at that boundary."""

    lead: Floats
    start: Integers


def term_of(model: LipModel, variants: Sequence[Pronunciation], own_units: bool = True) -> Term:
    own = {said: states for said, states in model.filler.words if said in variants}
    spellings = (
        list(own.values()) if own and own_units else [model.units.spell("", said) for said in variants]
    )
    bank = bank_of(spellings, [WORD_COST] * len(spellings), model.stay, model.scorer.VISUAL_SCALE)
    return Term(bank, frozenset(own), bool(own) and own_units)


class Contest:
    """Over one run of (frames, states) shortfalls. The latest fillers' sweeps are kept for other phrases."""

    def __init__(self, model: LipModel, shortfalls: Integers) -> None:
        self._filler, self._shortfalls = model.filler, shortfalls
        cost = math.log(SHORT_PAUSE_PROBABILITY)
        self._pause = bank_of([SHORT_PAUSE_STATES], [cost], model.stay, model.scorer.VISUAL_SCALE)
        self._swept = lru_cache(maxsize=16)(self._sweep)

    def total(self, absent: Absent) -> float:
        """The score of the filler alone."""
        return float(self._swept(absent)[0][-1])

    def leads(self, phrase: Sequence[Term], absent: Absent, within: slice = slice(0, None)) -> Leads:
        """The phrase `within` those frames, with the filler on either side, less the filler alone."""
        score, onward = self._swept(absent)
        start = np.arange(len(score))
        inside = (start >= within.start) & (start <= (len(score) if within.stop is None else within.stop))
        score, onward = np.where(inside, score, -np.inf), np.where(inside, onward, -np.inf)
        for place, term in enumerate(phrase):
            if place:
                paused = self._pause.once(self._shortfalls, score)
                start = np.where(paused.score > score, start[paused.start], start)
                score = np.maximum(paused.score, score)
            ends = term.bank.once(self._shortfalls, score)
            score, start = ends.score, start[ends.start]
        return Leads(score + onward - self.total(absent), start)

    def _sweep(self, absent: Absent) -> tuple[Floats, Floats]:
        bank = self._filler.without(absent)
        return bank.looped(self._shortfalls).score, bank.onward(self._shortfalls)
