"""Grammar scale and word insertion penalty, in the units of HTK's HVite.

HVite maximises V + s L + p n, for a visual log likelihood V, a language log probability L and n words. The
search here maximises a V' + L, where a is the scorer's visual scale and V' is summed over `RATE` frames a
second. So both of HTK's terms are multiplied by a, and by the ratio of the frame rates. The visual scores
stay as they are, and with them the beams and every limit on fit.
"""

from dataclasses import dataclass, replace

from v2t_models.features.timeline import RATE
from v2t_models.language.word_graph import WordGraph

_HTK_RATE = 25
"""The frames a second for which s and p are stated."""


@dataclass(frozen=True)
class Weighting:
    grammar_scale: float
    insertion_penalty: float

    def factor(self, visual_scale: float) -> float:
        """What the language's log probabilities are multiplied by."""
        return self.grammar_scale * _unit(visual_scale)


def weighted(graph: WordGraph, weighting: Weighting | None, visual_scale: float) -> WordGraph:
    if weighting is None:
        return graph
    factor, penalty = weighting.factor(visual_scale), weighting.insertion_penalty * _unit(visual_scale)
    arcs = (
        arc._replace(log_probability=factor * arc.log_probability + penalty * bool(arc.word))
        for arc in graph.arcs
    )
    return replace(graph, arcs=tuple(arcs))


def _unit(visual_scale: float) -> float:
    return visual_scale * RATE / _HTK_RATE
