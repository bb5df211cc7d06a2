"""The one form in which the decoder takes a grammar or a language model."""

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

    @property
    def vocabulary(self) -> frozenset[str]:
        return frozenset(arc.word for arc in self.arcs if arc.word is not None)

    def accepts(self, words: Sequence[str]) -> bool:
        """Whether `words` are one or more whole utterances."""
        nodes, end = self._closed({0}), self.nodes - 1
        for word in words:
            nodes |= self._closed({0}) if end in nodes else set()
            nodes = self._closed({target for node in nodes for target in self._targets.get((node, word), ())})
        return end in nodes

    def _closed(self, nodes: set[int]) -> set[int]:
        """With all that null arcs lead to."""
        waiting = list(nodes)
        while waiting:
            reached = self._targets.get((waiting.pop(), None), set()) - nodes
            nodes, waiting = nodes | reached, [*waiting, *reached]
        return nodes

    @cached_property
    def _targets(self) -> dict[tuple[int, str | None], set[int]]:
        targets: dict[tuple[int, str | None], set[int]] = {}
        for arc in self.arcs:
            targets.setdefault((arc.source, arc.word), set()).add(arc.target)
        return targets
