"""The one form in which the decoder takes a grammar or a language model."""

from dataclasses import dataclass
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
