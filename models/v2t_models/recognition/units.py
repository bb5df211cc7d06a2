"""What each HMM stands for, and how the states are numbered.

A unit is silence, a viseme, a phone, or a phone in one particular word. A word is spelled with the most
specific units that the enrolment supports, so a word that was never enrolled can still be read.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from v2t_models.arrays import Integers
from v2t_models.language.lexicon import Pronunciation
from v2t_models.language.phones import SILENCE, VISEME_OF
from v2t_models.recipe import UnitKind

STATES_PER_UNIT = 3
SILENCE_STATES = np.arange(STATES_PER_UNIT)
SHORT_PAUSE_STATES = SILENCE_STATES[1:2]
"""Tied to the middle of silence, as in both papers."""

_FEWEST_EXAMPLES = 3

Spoken = tuple[str, Pronunciation]
"""A word, and the way that it was said."""


@dataclass(frozen=True)
class Units:
    names: tuple[str, ...]
    """Silence comes first, and every viseme is there."""

    @property
    def states(self) -> int:
        return STATES_PER_UNIT * len(self.names)

    def spellings(self, word: str, pronunciations: Sequence[Pronunciation]) -> dict[Pronunciation, Integers]:
        """The states of each way to say `word`: only the ways that this person does, if those are known."""
        own = [said for said in pronunciations if _lineages(word, said)[0][0] in self._number]
        return {said: self.spell(word, said) for said in own or pronunciations}

    def spell(self, word: str, pronunciation: Pronunciation) -> Integers:
        return _states_of([self._nearest(lineage[0]) for lineage in _lineages(word, pronunciation)])

    def origins(self, other: "Units") -> Integers:
        """(states,): the state of `other` that stands for each of these."""
        return _states_of([other._nearest(name) for name in self.names])

    def _nearest(self, name: str) -> int:
        return self._number[name] if name in self._number else self._nearest(_more_general(name))

    @cached_property
    def parents(self) -> Integers:
        """(states,): the same state of the next more general unit, or itself if there is none."""
        return _states_of([self._number[_more_general(name)] for name in self.names])

    @cached_property
    def _number(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.names)}


def choose_units(kind: UnitKind, spoken: Iterable[Spoken]) -> Units:
    """Every viseme, and the more specific units up to `kind` that `spoken` has enough examples of."""
    depth = {"visemes": 0, "phones": 1, "word-phones": 2}[kind]
    lineages = (lineage for word, pronunciation in spoken for lineage in _lineages(word, pronunciation))
    counts = Counter(name for lineage in lineages for name in lineage[2 - depth : 2])
    specific = sorted(name for name, count in counts.items() if count >= _FEWEST_EXAMPLES)
    return Units((SILENCE, *sorted(set(VISEME_OF.values()) - {SILENCE}), *specific))


def _lineages(word: str, pronunciation: Pronunciation) -> list[tuple[str, str, str]]:
    """Each phone's possible units, most specific first: "IH 1 bin B.IH.N", "IH", and its viseme."""
    said = ".".join(pronunciation)
    return [
        (f"{phone} {place} {word} {said}", phone, VISEME_OF[phone])
        for place, phone in enumerate(pronunciation)
    ]


def _more_general(name: str) -> str:
    return name.split()[0] if " " in name else VISEME_OF.get(name, name)


def _states_of(units: list[int]) -> Integers:
    return np.array([STATES_PER_UNIT * unit + place for unit in units for place in range(STATES_PER_UNIT)])
