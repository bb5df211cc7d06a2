"""The search network: a word graph with pauses, looped, and with every word spelled as a chain of states."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from v2t_models.arrays import Flags, Floats, Integers
from v2t_models.language.lexicon import Lexicon
from v2t_models.language.word_graph import WordGraph
from v2t_models.recognition.composite import SHORT_PAUSE_PROBABILITY
from v2t_models.recognition.units import SHORT_PAUSE_STATES, SILENCE_STATES, Spoken, Units

_CUT_OFF = -12.0
"""The log probability that a clip starts, or ends, part way through an utterance."""
UNKNOWN: Spoken = "<unk>", ()
"""The filler's chain. Its scores are one more column, after the last state's."""
_UNKNOWN_COST, _UNKNOWN_FRAMES = -6.5, 15
_ALLOWANCE, _FEW_NEW_WORDS = 2.6, 5
"""When it is said, a word with no units of its own scores lower than an enrolled word does, by at least this
much a frame. Without the allowance it would lose to the nearest enrolled word."""


class Links(NamedTuple):
    """Arcs between the network's nodes, in order of source."""

    sources: Integers
    targets: Integers
    log_probabilities: Floats


class Chains(NamedTuple):
    first_state: Integers
    """(chains + 1,): chain i is the states from first_state[i] up to first_state[i + 1]."""
    states: Integers
    stay: Floats
    """For each of `states`, the log probability of staying in it."""
    leave: Floats


@dataclass(frozen=True)
class Network:
    """Paths run from node 0 to the last node. Null links always go to a higher node."""

    nodes: int
    nulls: Links
    links: Links
    """One for each chain."""
    chains: Chains
    spoken: tuple[Spoken | None, ...]
    """What each chain spells. None is a pause."""
    new_words: frozenset[str]
    """Those that the caller named, and that have no units of their own though other words do."""
    units: Units

    @cached_property
    def pauses(self) -> Flags:
        return np.array([spoken is None for spoken in self.spoken])


def compile_network(
    graph: WordGraph, lexicon: Lexicon, units: Units, stay: Floats, expected: Collection[str] = ()
) -> Network:
    """A clip may hold any number of utterances, with silence between them, and the filler may stand for any.

    Each node of `graph` becomes two: words arrive at the first and leave from the second, and a short pause
    may lie between. `expected` are the words that the caller has named.
    """
    first, last = 0, 2 * graph.nodes + 1
    start, end = _departure(0), _departure(graph.nodes - 1)
    nulls = [(first, start, 0.0), (end, last, 0.0)]
    chains: list[tuple[int, int, float, Spoken | None, Integers]] = [
        (source, target, 0.0, None, SILENCE_STATES) for source in (first, end) for target in (start, last)
    ]
    chains.append((start, end, _UNKNOWN_COST, UNKNOWN, np.full(_UNKNOWN_FRAMES, units.states)))
    for source, target, word, weight in graph.arcs:
        if word is None:
            nulls.append((_departure(source), _departure(target), weight))
            continue
        spellings = units.spellings(word, lexicon[word])
        link = _departure(source), _arrival(target), weight - math.log(len(spellings))
        chains += [(*link, (word, said), states) for said, states in spellings.items()]
    for node in sorted({arc.target for arc in graph.arcs if arc.word}):
        nulls.append((_arrival(node), _departure(node), math.log1p(-SHORT_PAUSE_PROBABILITY)))
        if _departure(node) != end:
            chains.append(
                (
                    _arrival(node),
                    _departure(node),
                    math.log(SHORT_PAUSE_PROBABILITY),
                    None,
                    SHORT_PAUSE_STATES,
                )
            )
            nulls += [(first, _departure(node), _CUT_OFF), (_arrival(node), last, _CUT_OFF)]
    spoken = tuple(chain[3] for chain in chains)
    new = frozenset(expected) - {word for word, _ in units.words} if units.words else frozenset()
    return Network(
        last + 1,
        _links(sorted(nulls)),
        _links([chain[:3] for chain in chains]),
        _chains([chain[4] for chain in chains], stay, _allowances(spoken, new, len(expected))),
        spoken,
        new,
        units,
    )


def _arrival(node: int) -> int:
    return 2 * node + 1


def _departure(node: int) -> int:
    return 2 * node + 2


def _links(rows: list[tuple[int, int, float]]) -> Links:
    """Indices are unsigned, so that the search need not allow for negative ones."""
    sources, targets, weights = np.array(rows).T
    return Links(sources.astype(np.uint32), targets.astype(np.uint32), weights.copy())


def _chains(spellings: list[Integers], stay: Floats, allowances: Floats) -> Chains:
    states = np.concatenate(spellings).astype(np.uint32)
    staying, leaving = np.append(np.log(stay), 0), np.append(np.log1p(-stay), 0)
    lengths = list(map(len, spellings))
    extra = np.repeat(allowances, lengths)
    first_state = np.cumsum([0, *lengths], dtype=np.uint32)
    return Chains(first_state, states, staying[states] + extra, leaving[states] + extra)


def _allowances(spoken: tuple[Spoken | None, ...], new: frozenset[str], named: int) -> Floats:
    """(chains,), for each frame.

    Among many such words one would fit by chance, so then each gets less. With no enrolled rivals they get
    none, since it would only help them against the filler.
    """
    share = min(math.sqrt(_FEW_NEW_WORDS / len(new)), 1) * (1 - len(new) / named) if new else 0
    return np.array([_ALLOWANCE * share if each and each[0] in new else 0.0 for each in spoken])
