"""Words against the filler: by how much the best path through them beats the best path without them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np

from v2t_models.arrays import Floats, Integers
from v2t_models.decoding.filler import WORD_COST, Filler
from v2t_models.decoding.sweep import Bank, bank_of
from v2t_models.features.timeline import RATE
from v2t_models.language.lexicon import Pronunciation
from v2t_models.lip_model import LipModel
from v2t_models.recognition.composite import SHORT_PAUSE_PROBABILITY
from v2t_models.recognition.units import SHORT_PAUSE_STATES, SILENCE_STATES
from v2t_models.spotting.peaks import best_near
from v2t_models.spotting.prior import prior_log_odds

Absent = frozenset[Pronunciation]
"""Words that are taken out of the filler."""

LONGEST_PAUSE = 3 * RATE // 2
"""Within a phrase."""
_SLIP = 3
"""Frames by which a word on its own may end elsewhere than it does in its phrase."""


@dataclass(frozen=True, eq=False)
class Term:
    """One word of a keyword or phrase."""

    bank: Bank
    absent: Absent
    """What the filler must do without, or it would hold the word itself. Homophones are one word."""
    said: frozenset[Pronunciation]
    enrolled: bool
    prior: float
    """Log odds that a given spoken word is this one."""
    phones: float
    """The mean over its pronunciations."""


@dataclass(frozen=True)
class Placings:
    """The best placing of a phrase that ends at each boundary."""

    lead: Floats
    """(frames + 1,): of the phrase with the filler on either side, over the filler alone."""
    edges: Integers
    """(words + 1, frames + 1): where the phrase starts, and where each word ends."""


def term_of(model: LipModel, word: str, variants: Sequence[Pronunciation], own_units: bool = True) -> Term:
    own = {said: states for said, states in model.filler.words if said in variants}
    enrolled = bool(own) and own_units
    spellings = list(own.values()) if enrolled else [model.units.spell("", said) for said in variants]
    bank = bank_of(spellings, [WORD_COST] * len(spellings), model.stay, model.scorer.visual_scale)
    phones = float(bank.lengths.mean()) / model.units.length
    return Term(bank, frozenset(own), frozenset(variants), enrolled, prior_log_odds(model, word), phones)


class Contest:
    """Over one run of (frames, states) shortfalls. The latest fillers' sweeps are kept for other phrases."""

    def __init__(self, model: LipModel, shortfalls: Integers) -> None:
        self._shortfalls = shortfalls
        cost = math.log(SHORT_PAUSE_PROBABILITY)
        self._pause = bank_of(
            [SHORT_PAUSE_STATES, SILENCE_STATES], [cost, cost], model.stay, model.scorer.visual_scale
        )
        self._swept = lru_cache(maxsize=8)(partial(_sweep, model.filler, shortfalls))
        self._latest: dict[tuple[tuple[Term, ...], Absent], Placings] = {}

    def alone(self, phrase: Sequence[Term], rivals: Absent = frozenset()) -> Placings:
        """Against a filler that has neither the phrase's words nor `rivals`."""
        if (asked := (tuple(phrase), rivals)) not in self._latest:
            spelled = not any(term.enrolled for term in phrase)
            absent = frozenset() if spelled else rivals.union(*(term.absent for term in phrase))
            self._latest = {asked: self._placings(phrase, *self._swept(absent, spelled), 0)}
        return self._latest[asked]

    def amid_anything(self, phrase: Sequence[Term], earliest: int) -> Placings:
        """From boundary `earliest` on, against the whole filler, so that phrases can be compared."""
        return self._placings(phrase, *self._swept(frozenset(), False), earliest)

    def _placings(self, phrase: Sequence[Term], before: Floats, onward: Floats, earliest: int) -> Placings:
        boundaries = np.arange(len(before))
        score, edges = np.where(boundaries >= earliest, before, -np.inf), boundaries[None]
        for place, term in enumerate(phrase):
            if place:
                paused = self._pause.once(self._shortfalls, score)
                pauses = (paused.score > score) & (boundaries - paused.start <= LONGEST_PAUSE)
                score, edges = (
                    np.where(pauses, paused.score, score),
                    np.where(pauses, edges[:, paused.start], edges),
                )
            ends = term.bank.once(self._shortfalls, score)
            score, edges = ends.score, np.vstack([edges.take(ends.start, axis=1), boundaries])
        return Placings(score + onward - before[-1], edges)

    def word_leads(self, phrase: Sequence[Term], ends: Integers, rivals: Absent = frozenset()) -> Floats:
        """(words, placings): each word's own lead where it ends, over a filler without it or `rivals`.

        A phrase's lead as a whole would let its clear words carry a wrong one.
        """
        leads = (self.alone([term], rivals).lead for term in phrase)
        return np.array([best_near(lead, at, _SLIP) for lead, at in zip(leads, ends, strict=True)])


def _sweep(filler: Filler, shortfalls: Integers, absent: Absent, spelled: bool) -> tuple[Floats, Floats]:
    loop = filler.phones if spelled else filler.without(absent)
    return loop.before(shortfalls), loop.onward(shortfalls)
