"""The composite HMM of a known sentence: left-to-right units, joined in every way that it may be said."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from v2t_models.arrays import Floats, Integers
from v2t_models.errors import InputError
from v2t_models.features.timeline import RATE
from v2t_models.language.lexicon import Lexicon, Pronunciation
from v2t_models.recognition.trellis import Topology, viterbi
from v2t_models.recognition.units import SHORT_PAUSE_STATES, SILENCE_STATES, STATES_PER_UNIT, Spoken, Units

SHORT_PAUSE_PROBABILITY = 0.05
_EDGE_SILENCE_PROBABILITY = 0.5
_START = -1


@dataclass(frozen=True)
class Alignment:
    states: Integers
    """(frames,)."""
    spoken: list[Spoken]
    spans: Integers
    """(words, 2): each word's first frame, and the frame after its last."""


@dataclass(frozen=True)
class Composite:
    """Nodes in order, each with a loop and with arcs to what may follow it."""

    states: Integers
    """(nodes,)."""
    spoken: tuple[Spoken | None, ...]
    """For each run of nodes, the word that it spells, or None for a pause."""
    runs: Integers
    """(nodes,): each node's place in `spoken`."""
    sources: Integers
    targets: Integers
    choices: Floats
    """(arcs,): the log probability of taking the arc on leaving its source. Zero for loops."""
    entry: Floats
    exit: Floats

    def topology(self, stay: Floats, columns: Integers) -> Topology:
        """`stay` is each state's probability of looping; `columns` is each node's column of the scores."""
        staying = stay[self.states[self.sources]]
        weights = self.choices + np.log(np.where(self.sources == self.targets, staying, 1 - staying))
        first_arc = np.searchsorted(self.sources, np.arange(len(self.states) + 1))
        return Topology(columns, first_arc, self.targets, weights, self.entry, self.exit)

    def align(self, stay: Floats, columns: Integers, scores: Floats) -> Alignment:
        """Forced alignment to (frames, columns) log likelihoods."""
        path, _ = viterbi(self.topology(stay, columns), scores)
        runs = self.runs[path]
        words = {run: spoken for run in np.unique(runs).tolist() if (spoken := self.spoken[run])}
        spans = np.searchsorted(runs, np.add.outer(list(words), [0, 1]))
        return Alignment(self.states[path], list(words.values()), spans)


class _Builder:
    def __init__(self) -> None:
        self.states: list[int] = []
        self.runs: list[int] = []
        self.spoken: list[Spoken | None] = []
        self.arcs: list[tuple[int, int, float]] = []
        self.ends = {_START: 0.0}

    def add(self, options: Sequence[tuple[Spoken | None, Integers]], probability: float = 1) -> None:
        """Go on with one of `options`, or skip them all with what `probability` leaves."""
        before, choice = self.ends, math.log(probability / len(options))
        self.ends = {
            end: weight + math.log1p(-probability) for end, weight in before.items() if probability < 1
        }
        for spoken, states in options:
            nodes = range(len(self.states), len(self.states) + len(states))
            self.arcs += [(end, nodes[0], weight + choice) for end, weight in before.items()]
            self.arcs += [(node, node, 0) for node in nodes] + [(node - 1, node, 0) for node in nodes[1:]]
            self.states += states.tolist()
            self.runs += [len(self.spoken)] * len(states)
            self.spoken.append(spoken)
            self.ends[nodes[-1]] = 0

    def finished(self) -> Composite:
        sources, targets, choices = map(np.array, zip(*sorted(self.arcs), strict=True))
        entry, exit = np.full((2, len(self.states)), -np.inf)
        entry[targets[sources == _START]] = choices[sources == _START]
        exit[list(self.ends)] = list(self.ends.values())
        inner = sources != _START
        arcs = sources[inner], targets[inner], choices[inner]
        return Composite(np.array(self.states), tuple(self.spoken), np.array(self.runs), *arcs, entry, exit)


def composite_of(words: Sequence[str], lexicon: Lexicon, units: Units, pauses: bool = True) -> Composite:
    """Silence may come at either end and, with `pauses`, a short pause between words."""
    return _composite([(word, lexicon[word]) for word in words], units, pauses)


def composite_as_spoken(spoken: Sequence[Spoken], units: Units) -> Composite:
    """With no choice of pronunciation."""
    return _composite([(word, (said,)) for word, said in spoken], units, True)


def _composite(words: Sequence[tuple[str, Sequence[Pronunciation]]], units: Units, pauses: bool) -> Composite:
    builder = _Builder()
    builder.add([(None, SILENCE_STATES)], _EDGE_SILENCE_PROBABILITY)
    for place, (word, variants) in enumerate(words):
        if place and pauses:
            builder.add([(None, SHORT_PAUSE_STATES)], SHORT_PAUSE_PROBABILITY)
        builder.add([((word, said), states) for said, states in units.spellings(word, variants).items()])
    builder.add([(None, SILENCE_STATES)], _EDGE_SILENCE_PROBABILITY)
    return builder.finished()


def check_fits(words: Sequence[str], lexicon: Lexicon, frames: int, states: int = STATES_PER_UNIT) -> None:
    """Raise unless every way of saying the words has a frame for each of the `states` of each phone."""
    if states * sum(max(map(len, lexicon[word])) for word in words) > frames:
        detail = f"{len(words)} words cannot be said in {frames / RATE:.1f} s. Check its text."
        raise InputError("too_many_words", detail)
