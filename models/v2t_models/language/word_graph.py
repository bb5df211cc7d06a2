"""The one form in which the decoder takes a grammar or a language model."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple


class WordArc(NamedTuple):
    source: int
    target: int
    word: str | None
    """None is a null arc, which takes no time."""
    log_probability: float


@dataclass(frozen=True)
class WordGraph:
    """A weighted automaton of one utterance, over nodes 0 to `nodes` - 1.

    Node 0 is the start and no arc enters it. The last node is the end and no arc leaves it. Null arcs
    always go to a higher node, so they form no cycle. Every path holds a word, and every node is on a path.
    The decoder builds a chain of HMM states for each word arc, so those are kept few.
    """

    nodes: int
    arcs: tuple[WordArc, ...]

    def __hash__(self) -> int:
        """Cheap, since it is a cache's key for every passage."""
        return hash((self.nodes, len(self.arcs), self.vocabulary))

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        return frozenset(arc.word for arc in self.arcs if arc.word is not None)

    def accepts(self, words: Sequence[str]) -> bool:
        """Whether `words` are one or more whole utterances."""
        start, end = self._closed({0}), self.nodes - 1
        nodes = start
        for word in words:
            may_leave = (nodes, start) if end in nodes else (nodes,)
            arcs = self._arcs_of.get(word, ())
            nodes = self._closed({arc.target for arc in arcs for each in may_leave if arc.source in each})
        return end in nodes

    def _closed(self, nodes: set[int]) -> set[int]:
        """With all that null arcs lead to."""
        reached, fresh = set(nodes), set(nodes)
        while fresh:
            fresh = (
                set().union(*(self._nulls_from[node] for node in fresh & self._nulls_from.keys())) - reached
            )
            reached |= fresh
        return reached

    @cached_property
    def _arcs_of(self) -> dict[str | None, list[WordArc]]:
        arcs = defaultdict(list)
        for arc in self.arcs:
            arcs[arc.word].append(arc)
        return dict(arcs)

    @cached_property
    def _nulls_from(self) -> dict[int, set[int]]:
        targets = defaultdict(set)
        for arc in self._arcs_of.get(None, ()):
            targets[arc.source].add(arc.target)
        return dict(targets)
