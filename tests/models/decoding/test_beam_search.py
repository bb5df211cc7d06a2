"""Decoding scores that are planted for known words."""

import numpy as np
import pytest

from v2t_models.decoding.beam_search import SearchOptions, decode
from v2t_models.decoding.lattice import best_path
from v2t_models.decoding.network import UNKNOWN, compile_network
from v2t_models.decoding.visemes import viseme_segments
from v2t_models.features.timeline import timeline_of
from v2t_models.language.bigram import bigram_graph
from v2t_models.language.jsgf import parse_jsgf
from v2t_models.language.lexicon import lexicon_for
from v2t_models.recognition.units import SILENCE_STATES, choose_units
from v2t_models.scored_clip import scored_clip

GRAMMAR = parse_jsgf("#JSGF V1.0; grammar g; public <s> = (pat | bat | fish) (now | soon);")
LEXICON = lexicon_for(GRAMMAR.vocabulary)
UNITS = choose_units("visemes", [])
STAY = np.full(UNITS.states, 0.7)
OPTIONS = SearchOptions(visual_scale=0.5)


def planted(text):
    """Four frames for each state. A full stop is silence. The filler's column never fits."""
    spellings = [
        SILENCE_STATES if word == "." else UNITS.spell(word, LEXICON[word][0]) for word in text.split()
    ]
    states = np.repeat(np.concatenate(spellings), 4)
    return np.where(states[:, None] == np.arange(UNITS.states + 1), 0, -6).astype(np.float32)


def best_words(scores, graph=GRAMMAR, options=OPTIONS):
    network = compile_network(graph, LEXICON, UNITS, STAY)
    lattice = decode(network, scores, options)
    arcs = [
        (network.spoken[lattice.labels[arc]], lattice.frames[lattice.sources[arc]])
        for arc in best_path(lattice)
    ]
    return [(spoken[0], start) for spoken, start in arcs if spoken]


@pytest.mark.parametrize("graph", [GRAMMAR, bigram_graph([["fish", "now"], ["pat", "soon"]])])
def test_a_clip_may_hold_many_utterances(graph):
    found = best_words(planted(". fish now . fish soon ."), graph)
    assert found == [("fish", 12), ("now", 48), ("fish", 84), ("soon", 120)]


def test_the_grammar_forces_no_words_onto_silence_or_a_cut_clip():
    assert best_words(planted(". .")) == []
    assert best_words(planted("soon . fish")) == [("soon", 0), ("fish", 48)]


def test_a_beam_too_narrow_for_the_last_word_loses_nothing_before_it():
    found = best_words(planted(". fish now . fish")[:-20], options=SearchOptions(0.5, beam=3))
    assert found[:2] == [("fish", 12), ("now", 48)]


@pytest.mark.parametrize("seed", range(5))
def test_a_wide_beam_finds_the_score_of_an_exhaustive_search(seed):
    scores = np.random.default_rng(seed).normal(0, 4, (40, UNITS.states + 1)).astype(np.float32)
    network = compile_network(GRAMMAR, LEXICON, UNITS, STAY)
    lattice = decode(network, scores, SearchOptions(1, beam=1e4, word_end_beam=1e4, lattice_beam=1e-6))
    best = np.full((41, network.nodes), -np.inf)
    best[0, 0] = 0
    for start in range(41):
        for source, target, weight in zip(*network.nulls, strict=True):
            best[start, target] = max(best[start, target], best[start, source] + weight)
        for chain, (source, target, weight) in enumerate(zip(*network.links, strict=True)):
            states = network.chains.states[slice(*network.chains.first_state[chain : chain + 2])]
            stay, leave = (0, 0) if network.spoken[chain] == UNKNOWN else np.log([0.7, 0.3])
            inside, entering = np.full(len(states), -np.inf), best[start, source] + weight
            for frame in range(start, 40):
                inside = np.maximum(inside + stay, [entering, *(inside[:-1] + leave)]) + scores[frame, states]
                best[frame + 1, target], entering = (
                    max(best[frame + 1, target], inside[-1] + leave),
                    -np.inf,
                )
    assert lattice.weights[best_path(lattice)].sum() == pytest.approx(best[-1, -1], abs=1e-3)


def test_the_viseme_lattice_has_the_models_own_classes_and_states():
    units = choose_units("visemes", [], visemes="bear", length=5)
    states = np.concatenate([units.spell(word, LEXICON[word][0]) for word in ("fish", "now")]).repeat(2)
    scores = np.where(states[:, None] == np.arange(units.states + 1), 0, -6).astype(np.float32)
    network = compile_network(GRAMMAR, LEXICON, units, np.full(units.states, 0.5))
    clip = scored_clip([scores], units.states + 1, 0.5, timeline_of(np.arange(50) / 75, [None] * 50), None)
    segments = viseme_segments(decode(network, scores, OPTIONS), network, clip)
    assert [(each.viseme, each.start) for each in segments if each.posterior > 0.9] == list(
        zip(["f-v", "ih", "sh-zh-ch-jh", "t-d-n-k-g-ng-y", "aw-ow"], range(0, 50, 10), strict=True)
    )


def test_words_that_look_alike_share_their_visemes():
    scores, network = planted(". pat now ."), compile_network(GRAMMAR, LEXICON, UNITS, STAY)
    clip = scored_clip([scores], UNITS.states + 1, 0.5, timeline_of(np.arange(84) / 75, [None] * 84), None)
    segments = [
        each
        for each in viseme_segments(decode(network, scores, OPTIONS), network, clip)
        if each.posterior > 0.9
    ]
    vowel = "eh-ey-ae-aw-er"
    assert [each.viseme for each in segments] == [
        None,
        "p-b-m",
        vowel,
        "t-d-s-z-th-dh",
        "k-g-n-l-ng-hh-y",
        vowel,
        None,
    ]
    assert [each.start for each in segments] == list(range(0, 84, 12))
    assert [each.visual for each in segments] == pytest.approx([9 * np.log(0.7) + 3 * np.log(0.3)] * 7)
