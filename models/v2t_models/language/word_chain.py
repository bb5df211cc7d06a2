"""A Markov chain of words and silent choices, and its conversion to a `WordGraph`.

A grammar expands into a chain that may have dead ends, loops that say nothing and an empty sentence.
A `WordGraph` may have none of those.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from math import log

from v2t_models.errors import InputError
from v2t_models.language.word_graph import WordArc, WordGraph

START, END = 0, 1
MAX_WORDS = 20_000
_MAX_STEPS = 400_000
_LEAST_WEIGHT = 1e-200  # keeps the product along a long run of optional parts from underflowing

Successors = dict[int, float]


class WordChain:
    """States, each with weighted successors. A state that says a word has one successor."""

    def __init__(self) -> None:
        self.successors: dict[int, Successors] = {START: {}, END: {}}
        self._words: dict[int, str] = {}
        self._steps = 0

    def add_choice(self) -> int:
        """A silent state, whose successors the caller fills in."""
        self.spend(1)
        self.successors[state := len(self.successors)] = {}
        return state

    def add_word(self, word: str, following: int) -> int:
        self._words[state := self.add_choice()] = word
        self.successors[state][following] = 1.0
        return state

    def spend(self, steps: int) -> None:
        """Count work, so that a grammar that blows up is refused before it takes long."""
        self._steps += steps
        if len(self._words) > MAX_WORDS or self._steps > _MAX_STEPS:
            raise InputError(
                "bad_grammar",
                f"The grammar is too large: with its rules written out it passes {MAX_WORDS:,} words or "
                f"{_MAX_STEPS:,} links. Use fewer alternatives, or refer to long rules in fewer places.",
            )

    def to_graph(self) -> WordGraph:
        """The chain's sentences, given that they are not empty. This uses the chain up."""
        self._trim()
        self._break_silent_loops()
        self._remove_empty_sentence()
        self._trim()
        return self._numbered()

    def _trim(self) -> None:
        """Keep the states on a path from start to end, and make each one's weights sum to one."""
        kept = _reachable(START, self.successors) & _reachable(END, _reversed(self.successors))
        if START not in kept:
            raise InputError(
                "bad_grammar",
                "The grammar allows no sentence with a word in it. Check for <VOID>, weights of 0, and "
                "rules that refer to themselves with no way out.",
            )
        self.successors = {
            state: _normalised({target: weight for target, weight in targets.items() if target in kept})
            for state, targets in self.successors.items()
            if state in kept
        }

    def _break_silent_loops(self) -> None:
        """Gauss-Jordan elimination: afterwards no state of a silent loop leads straight to another."""
        looping = _on_cycles(self._silent_links())
        for state in looping:
            self.spend(len(looping))
            self.successors[state].pop(state, None)
            self.successors[state] = _normalised(self.successors[state])
            for source in looping:
                self._bypass(source, state)

    def _remove_empty_sentence(self) -> None:
        """Lead the start straight to each word that can come first, and not to the end."""
        for state in self._silent_order():
            if state != START:
                self._bypass(START, state)

    def _bypass(self, source: int, state: int) -> None:
        """Replace the link from `source` to a silent `state`, if there is one, by links to its successors."""
        targets = self.successors[source]
        if share := targets.pop(state, None):
            self.spend(len(self.successors[state]))
            for target, weight in self.successors[state].items():
                targets[target] = targets.get(target, 0.0) + max(share * weight, _LEAST_WEIGHT)

    def _silent_links(self) -> dict[int, list[int]]:
        return {
            state: [target for target in targets if target not in self._words]
            for state, targets in self.successors.items()
            if state not in self._words
        }

    def _silent_order(self) -> list[int]:
        """The silent states, each before its successors."""
        return list(TopologicalSorter(self._silent_links()).static_order())[::-1]

    def _numbered(self) -> WordGraph:
        """A word that only one choice leads to needs no node: its arc leaves from that choice."""
        sources = _reversed(self.successors)
        words = [state for state in self.successors if state in self._words]
        folded = {s for s in words if len(sources[s]) == 1 and sources[s][0] not in self._words}
        choices = [state for state in self._silent_order() if state not in (START, END)]
        order = [START, *choices, *(state for state in words if state not in folded), END]
        node = {state: number for number, state in enumerate(order)}
        arcs = []
        for state in order:
            for target, probability in self.successors[state].items():
                word = self._words.get(target if target in folded else state)
                [arrival] = self.successors[target] if target in folded else [target]
                arcs.append(WordArc(node[state], node[arrival], word, log(probability)))
        return WordGraph(len(order), tuple(arcs))


def _normalised(weights: Successors) -> Successors:
    total = sum(weights.values())
    return {target: max(weight / total, _LEAST_WEIGHT) for target, weight in weights.items()}


def _reversed(links: Mapping[int, Iterable[int]]) -> dict[int, list[int]]:
    sources: dict[int, list[int]] = defaultdict(list)
    for state, targets in links.items():
        for target in targets:
            sources[target].append(state)
    return sources


def _reachable(origin: int, links: Mapping[int, Iterable[int]]) -> set[int]:
    seen, waiting = {origin}, [origin]
    while waiting:
        fresh = set(links[waiting.pop()]) - seen
        seen |= fresh
        waiting += fresh
    return seen


def _on_cycles(links: Mapping[int, Iterable[int]]) -> list[int]:
    """The states on cycles or between them: those that no topological sort reaches from either side."""
    return sorted(set(links) - _sortable(links) - _sortable(_reversed(links)))


def _sortable(links: Mapping[int, Iterable[int]]) -> set[int]:
    sorter = TopologicalSorter(links)
    with suppress(CycleError):  # the sorter still yields the states that no cycle blocks
        sorter.prepare()
    done: set[int] = set()
    while ready := sorter.get_ready():
        sorter.done(*ready)
        done.update(ready)
    return done
