"""A model's search network for each language that it is asked to read, compiled once."""

from collections import Counter
from dataclasses import dataclass

from v2t_models.decoding.network import Network, compile_network
from v2t_models.decoding.weighting import weighted
from v2t_models.language.lexicon import Pronunciations, lexicon_for
from v2t_models.language.open_language import Hints, Sentences, open_language
from v2t_models.language.word_graph import WordGraph
from v2t_models.lip_model import LipModel
from v2t_models.memo import per_model


@dataclass(frozen=True)
class Language:
    """What may have been said, and how. It can be a cache's key."""

    words: WordGraph | Hints
    pronunciations: tuple[tuple[str, tuple[str, ...]], ...]

    def allows(self, words: tuple[str, ...]) -> bool:
        return isinstance(self.words, Hints) or self.words.accepts(words)


def language_for(
    model: LipModel, words: WordGraph | Hints | None, pronunciations: Pronunciations | None = None
) -> Language:
    supplied = {**model.provenance.pronunciations, **(pronunciations or {})}
    return Language(words or Hints(), tuple((word, tuple(said)) for word, said in supplied.items()))


def network_for(model: LipModel, language: Language, held_out: Sentences = ()) -> Network:
    """Open English leaves out the enrolment's `held_out` sentences, or it would know what they say."""
    return _compiled(model, language, held_out if isinstance(language.words, Hints) else ())


@per_model(size=10)
def _compiled(model: LipModel, language: Language, held_out: Sentences) -> Network:
    graph = weighted(graph_for(model, language, held_out), model.weighting, model.scorer.visual_scale)
    lexicon = lexicon_for(graph.vocabulary, dict(language.pronunciations))
    return compile_network(graph, lexicon, model.units, model.stay, language.words.vocabulary)


def graph_for(model: LipModel, language: Language, held_out: Sentences) -> WordGraph:
    if not isinstance(language.words, Hints):
        return language.words
    known = tuple((Counter(model.sentences) - Counter(held_out)).elements())
    return open_language(known, language.words, model.provenance.recipe.language)
