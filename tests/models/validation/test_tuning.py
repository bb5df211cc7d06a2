from dataclasses import replace

import pytest

from tests.support.planted import CLEAR, GRAMMAR, known_takes, unvalidated_model
from v2t_models.decoding.weighting import Weighting, weighted
from v2t_models.language.open_language import Hints, open_language
from v2t_models.language.word_graph import WordArc, WordGraph
from v2t_models.networks import language_for, network_for
from v2t_models.recipe import Recipe
from v2t_models.validation.ladder import RUNGS
from v2t_models.validation.tuning import tuned


def test_htks_units_are_converted():
    """Its visual scores are of a third as many frames, and are not scaled."""
    graph = WordGraph(3, (WordArc(0, 1, "a", -2.0), WordArc(1, 2, None, -1.0)))
    weights = [arc.log_probability for arc in weighted(graph, Weighting(10, -20), 0.02).arcs]
    assert weights == pytest.approx([0.06 * (10 * -2 - 20), 0.06 * (10 * -1)])


def test_the_sweep_finds_that_only_the_language_tells_look_alikes_apart_and_reading_uses_it():
    def usual(takes):
        return tuple(take for take in takes if (take.words[1] == "three") == (take.words[2] == "coats"))

    model = unvalidated_model()
    takes = usual(model.provenance.takes)
    model = replace(
        model, provenance=replace(model.provenance, takes=takes, recipe=Recipe(language="bigram"))
    )
    held_out = usual(known_takes(30, CLEAR, muddled=True))
    swept = tuned(model, {RUNGS[0]: held_out})
    rows = swept.provenance.sweep
    assert len(rows) == 24
    assert rows[0].word_error_rate == 0
    assert all(row.word_error_rate > 0 for row in rows if row.weighting.grammar_scale == 0)
    plain, weighed = (network_for(each, language_for(each, GRAMMAR)) for each in (model, swept))
    assert plain.links.log_probabilities.sum() != weighed.links.log_probabilities.sum()
    assert tuned(model, {}).weighting is None


@pytest.mark.parametrize("kind", ["bigram", "unigram"])
def test_the_papers_languages_hold_only_the_enrolment_and_the_hints(kind):
    graph = open_language((("zebra", "walrus"),), Hints((("bamboo",),)), kind)
    assert graph.vocabulary == {"zebra", "walrus", "bamboo"}
    assert Hints().weights(kind) == {"enrolment": 1}
