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
from v2t_models.language.phones import SILENCE, VISEME_MAPS, VOICING_TWIN
from v2t_models.recipe import UnitKind, VisemeMap

STATES_PER_UNIT = 3
"""Unless a recipe says otherwise."""
SILENCE_STATES = np.arange(3)
"""Whatever the other units have."""
SHORT_PAUSE_STATES = SILENCE_STATES[1:2]
"""Tied to the middle of silence, as in both papers."""

_MOST_WORD_UNITS = 500
"""The commonest words get them. More would cost time, and have too few examples to repay it."""

Spoken = tuple[str, Pronunciation]
"""A word, and the way that it was said."""


@dataclass(frozen=True)
class Units:
    names: tuple[str, ...]
    """Silence comes first, and every viseme is there."""
    visemes: VisemeMap = "fisher"
    length: int = STATES_PER_UNIT
    """The states of each unit but silence."""

    @property
    def states(self) -> int:
        return len(SILENCE_STATES) + self.length * (len(self.names) - 1)

    def visemes_of(self, pronunciations: Iterable[Pronunciation]) -> tuple[str, ...]:
        return tuple(VISEME_MAPS[self.visemes][phone] for said in pronunciations for phone in said)

    def spellings(self, word: str, pronunciations: Sequence[Pronunciation]) -> dict[Pronunciation, Integers]:
        """The states of each way to say `word`: only the ways that this person does, if those are known."""
        own = [said for said in pronunciations if _word_unit_names(word, said)[0] in self._number]
        return {said: self.spell(word, said) for said in own or pronunciations}

    def spell(self, word: str, pronunciation: Pronunciation) -> Integers:
        return self._states_of([self._nearest(name) for name in _word_unit_names(word, pronunciation)])

    def origins(self, other: "Units") -> Integers:
        """(states,): the state of `other` that stands for each of these."""
        return self._states_of([other._nearest(name) for name in self.names])

    def _nearest(self, name: str) -> int:
        for each in name, VOICING_TWIN.get(name, name):
            if each in self._number:
                return self._number[each]
        return self._nearest(self._more_general(name))

    def _more_general(self, name: str) -> str:
        return name.split()[0] if " " in name else VISEME_MAPS[self.visemes].get(name, name)

    def _states_of(self, units: list[int]) -> Integers:
        return np.array([state for unit in units for state in range(*self._edges[unit : unit + 2])])

    @cached_property
    def _edges(self) -> list[int]:
        """Unit i has the states from edge i up to edge i + 1."""
        return [0, *range(len(SILENCE_STATES), self.states + 1, self.length)]

    @cached_property
    def parents(self) -> Integers:
        """(states,): the same state of the next more general unit, or itself if there is none."""
        return self._states_of([self._number[self._more_general(name)] for name in self.names])

    @cached_property
    def word_of(self) -> Integers:
        """(states,): one number, from 1, for the states of each word; 0 for the general states."""
        words = [name.split()[2] if " " in name else "" for name in self.names]
        return np.repeat(np.unique(words, return_inverse=True)[1], np.diff(self._edges))

    @cached_property
    def words(self) -> tuple[Spoken, ...]:
        """Those that have units of their own."""
        parts = (name.split() for name in self.names if " " in name)
        return tuple(dict.fromkeys((word, tuple(said.split("."))) for _, _, word, said in parts))

    @cached_property
    def _number(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.names)}


def choose_units(
    kind: UnitKind,
    spoken: Sequence[Spoken],
    fewest: int = 1,
    visemes: VisemeMap = "fisher",
    length: int = STATES_PER_UNIT,
) -> Units:
    """Every viseme, and the more specific units up to `kind` that have at least `fewest` examples."""
    usual = dict(each for each, _ in reversed(Counter(spoken).most_common()))
    if kind == "word-phones":  # Variants look alike, and would split a word's examples.
        spoken = [(word, usual[word]) for word, _ in spoken]
    phones = Counter(phone for _, said in spoken for phone in said if kind != "visemes")
    names = [phone for phone, count in sorted(phones.items()) if count >= fewest]
    if kind == "word-phones":
        names += _word_units(spoken, fewest, set(names))
    return Units((SILENCE, *sorted(set(VISEME_MAPS[visemes].values())), *names), visemes, length)


def _word_units(spoken: Sequence[Spoken], fewest: int, phones: set[str]) -> list[str]:
    names: list[str] = []
    for (word, said), count in Counter(spoken).most_common():
        if count >= fewest and phones >= set(said) and len(names) < _MOST_WORD_UNITS:
            names += _word_unit_names(word, said)
    return names


def _word_unit_names(word: str, pronunciation: Pronunciation) -> list[str]:
    """Such as "IH 1 bin B.IH.N"."""
    return [f"{phone} {place} {word} {'.'.join(pronunciation)}" for place, phone in enumerate(pronunciation)]
