"""A model with no face, and state scores planted for known words, so that right answers are known exactly."""

from dataclasses import replace
from functools import cache
from types import SimpleNamespace

import numpy as np

from v2t_models.features.timeline import RATE, Fault, timeline_of
from v2t_models.language.jsgf import parse_jsgf
from v2t_models.language.lexicon import lexicon_for
from v2t_models.lip_model import LipModel, Provenance, UsedTake
from v2t_models.recipe import Recipe
from v2t_models.recognition.units import SILENCE_STATES, choose_units
from v2t_models.results import Conditions
from v2t_models.scored_clip import scored_clip
from v2t_models.validation.measuring import measured_rung
from v2t_models.validation.rung import KnownTake

SLOTS = ("move", "fetch", "watch"), ("three", "five", "seven"), ("boats", "coats", "maps")
GRAMMAR = parse_jsgf(f"public <s> = {' '.join('(' + '|'.join(slot) + ')' for slot in SLOTS)};")
CLEAR = Conditions(13, 11, 25, 0.04, 2, 0.01)
POOR = Conditions(5, 5, 12, 0.05, 2, 0.01)
SCALE, FRAMES_PER_STATE = 0.07, 3

_LEXICON = lexicon_for(GRAMMAR.vocabulary)
UNITS = choose_units("word-phones", [(word, variants[0]) for word, variants in _LEXICON.items()])


def planted(text, conditions=CLEAR, noise=0.0, seed=0, hidden=slice(0)):
    """A full stop is 0.6 s of silence, and "a/b" looks as much like one word as the other."""
    scores = np.concatenate([_scores(token) for token in text.split()])
    scores += np.random.default_rng(seed).normal(0, noise, scores.shape)
    faults = np.full(len(scores), None)
    faults[hidden].fill(Fault("mouth_hidden"))
    timeline = timeline_of(np.arange(len(scores)) / RATE, list(faults))
    return scored_clip(
        [scores[np.rint(timeline.edges[:-1] * RATE).astype(int)]], UNITS.states, SCALE, timeline, conditions
    )


def _scores(token):
    if token == ".":
        return _peaked(np.repeat(SILENCE_STATES, 15))
    spellings = [UNITS.spell(word, lexicon_for([word])[word][0]) for word in token.split("/")]
    frames = FRAMES_PER_STATE * len(spellings[0])
    return np.max([_peaked(each[np.arange(frames) * len(each) // frames]) for each in spellings], axis=0)


def _peaked(states):
    """A word's phones score nearly as well as its own units do."""
    scores = np.full((len(states), UNITS.states), -7.0)
    scores[np.arange(len(states)), UNITS.parents[states]] = 2
    scores[np.arange(len(states)), states] = 3
    return scores


def sentences(count, seed):
    rng = np.random.default_rng(seed)
    return [tuple(str(rng.choice(slot)) for slot in SLOTS) for _ in range(count)]


def known_takes(count, conditions, muddled, seed=0):
    """With `muddled`, "boats" and "coats" look alike, so a ninth of all words are misread."""

    def shown(word):
        return "boats/coats" if muddled and word in ("boats", "coats") else word

    return [
        KnownTake(words, planted(f". {' '.join(map(shown, words))} .", conditions, 1, place), place % 2)
        for place, words in enumerate(sentences(count, seed))
    ]


@cache
def unvalidated_model():
    takes = tuple(UsedTake("", "", words, 3, 0, 3) for words in sentences(120, 0))
    provenance = Provenance("", Recipe(), {}, takes, (), 0, None)
    scorer = SimpleNamespace(visual_scale=SCALE)
    return LipModel(provenance, None, UNITS, np.full(UNITS.states, 0.7), scorer, ())


@cache
def validated_model():
    """It reads clear footage without fault, and muddles two words in poor footage."""
    model = unvalidated_model()
    rungs = (
        measured_rung(model, known_takes(60, conditions, name == "poor"), {}, name, name == "poor")
        for name, conditions in (("clear", CLEAR), ("poor", POOR))
    )
    return replace(model, rungs=tuple(rungs))
