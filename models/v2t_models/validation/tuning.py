"""The sweep of grammar scale and insertion penalty (Bowden et al. 2012, section 3.2), on held-out takes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product

from v2t_models.decoding.best_words import best_words
from v2t_models.decoding.network import compile_network
from v2t_models.decoding.weighting import Weighting, weighted
from v2t_models.evaluation.scoring import score
from v2t_models.language.lexicon import lexicon_for
from v2t_models.lip_model import LipModel, SweepRow
from v2t_models.networks import graph_for, language_for
from v2t_models.validation.ladder import RUNGS
from v2t_models.validation.rung import KnownTake

WEIGHTINGS = tuple(Weighting(*each) for each in product((0, 1, 5, 10, 15, 20, 25, 30), (-20, 0, 10)))


def tuned(model: LipModel, held_out: Mapping[str, Sequence[KnownTake]]) -> LipModel:
    """With the sweep's table. Of rows that read equally well, the one that changes least comes first."""
    if RUNGS[0] not in held_out:
        return model
    rows = sorted(
        _rows(model, held_out[RUNGS[0]]),
        key=lambda row: (
            row.word_error_rate,
            abs(row.weighting.factor(model.scorer.visual_scale) - 1),
            abs(row.weighting.insertion_penalty),
        ),
    )
    return replace(model, provenance=replace(model.provenance, sweep=tuple(rows)))


def _rows(model: LipModel, takes: Sequence[KnownTake]) -> list[SweepRow]:
    """Each take is read under a language model that was not given its fold's words."""
    language, units = language_for(model, None), model.units
    graphs = {
        fold: graph_for(model, language, tuple(take.words for take in takes if take.fold == fold))
        for fold in {take.fold for take in takes}
    }
    vocabulary = set(model.word_counts).union(*(graph.vocabulary for graph in graphs.values()))
    lexicon, said = lexicon_for(vocabulary, dict(language.pronunciations)), [take.words for take in takes]
    visemes_said = [units.visemes_of(lexicon[word][0] for word in words) for words in said]

    def row(weighting: Weighting) -> SweepRow:
        networks = {
            fold: compile_network(
                weighted(graph, weighting, model.scorer.visual_scale), lexicon, units, model.stay
            )
            for fold, graph in graphs.items()
        }
        found = [best_words(networks[take.fold], take.clip) for take in takes]
        words = score(said, [each.words for each in found])
        visemes = score(visemes_said, [each.visemes for each in found])
        return SweepRow(weighting, round(words.error_rate, 4), round(visemes.accuracy, 4))

    return list(map(row, WEIGHTINGS))
