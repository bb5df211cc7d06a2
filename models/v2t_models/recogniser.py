"""A recogniser of Gaussian mixtures, from footage that has been tracked, with no validation.

Training calls it for the model and for each fold. Experiments call it to try many recipes on the same
observations.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from v2t_models.arrays import Floats
from v2t_models.decoding.best_words import Recognition, best_words
from v2t_models.decoding.network import Network
from v2t_models.features.aam import Aam
from v2t_models.features.dct import dct_of
from v2t_models.features.extraction import train_extractor
from v2t_models.features.observation import Observation
from v2t_models.language.lexicon import Lexicon
from v2t_models.progress import Progress, unreported
from v2t_models.recipe import Recipe
from v2t_models.recognition.schedule import Sentence, TrainedHmms, train_hmms
from v2t_models.recognition.units import SILENCE_STATES
from v2t_models.scored_clip import scored_clip

_LEAD, _SHORTFALL = 1.6, 0.1
"""Scaled log likelihood a frame: the most by which a spoken state may lead the median state, on average, and
trail the best. If it trailed by more, the filler would beat words that were said."""
_LARGEST_SCALE = 0.5
_MEASURED_SENTENCES = 60

Talker = Sequence[Sentence]
"""One person's sentences, as `sentence_of` gives them."""


def measurements_of(observation: Observation, recipe: Recipe) -> Floats:
    """(frames, measurements): what the recipe's scorer starts from. Some frame must have been seen."""
    if recipe.scorer == "network":
        return observation.parameters
    return dct_of(observation.mouths, observation.timeline) if recipe.features == "dct" else observation.raw


def sentence_of(words: Sequence[str], observation: Observation, recipe: Recipe) -> Sentence:
    return Sentence(tuple(words), measurements_of(observation, recipe), observation.timeline)


def train_recogniser(
    talkers: Sequence[Talker], aam: Aam, lexicon: Lexicon, recipe: Recipe, progress: Progress = unreported
) -> TrainedHmms:
    """Each talker is normalised by their own statistics. The result has those of them all together."""
    if recipe.scorer != "mixtures":
        raise ValueError("Only `train` can fit a network, which needs simulated cameras.")
    extractor = train_extractor(np.concatenate([_seen(talker) for talker in talkers]), aam, recipe)
    sentences = [
        replace(each, features=own(each.features))
        for talker in talkers
        for own in [extractor.for_talker(_seen(talker))]
        for each in talker
    ]
    hmms = train_hmms(sentences, lexicon, recipe, progress)
    return replace(
        hmms, scorer=replace(hmms.scorer, extractor=extractor, visual_scale=_visual_scale(hmms, sentences))
    )


def for_talker(hmms: TrainedHmms, talker: Talker) -> TrainedHmms:
    """With that talker's own statistics. Their words are not used."""
    extractor = hmms.scorer.extractor
    return replace(
        hmms, scorer=replace(hmms.scorer, extractor=extractor and extractor.for_talker(_seen(talker)))
    )


def recognise(hmms: TrainedHmms, network: Network, sentence: Sentence) -> Recognition:
    """With nothing withheld. The sentence's own words are not used."""
    scores, scale = hmms.scorer.scores(sentence.features), hmms.scorer.visual_scale
    return best_words(network, scored_clip([scores], hmms.units.states, scale, sentence.timeline, None))


def _visual_scale(hmms: TrainedHmms, sentences: Sequence[Sentence]) -> float:
    """Features differ tenfold in how widely they spread the scores. Beams, costs and rounding do not."""
    step, rows = -(-len(sentences) // _MEASURED_SENTENCES), []
    for sentence, aligned in zip(sentences[::step], hmms.alignments[::step], strict=True):
        spoken = np.flatnonzero(sentence.timeline.seen & ~np.isin(aligned.states, SILENCE_STATES))
        scores = hmms.scorer.scores(sentence.features)[spoken]
        own = scores[np.arange(len(spoken)), aligned.states[spoken]]
        rows.append(np.column_stack([own - np.median(scores, axis=1), scores.max(axis=1) - own]))
    lead, shortfall = np.concatenate(rows).sum(axis=0) / max(sum(map(len, rows)), 1)
    return 1 / float(max(lead / _LEAD, shortfall / _SHORTFALL, 1 / _LARGEST_SCALE))


def _seen(talker: Talker) -> Floats:
    return np.concatenate([each.features[each.timeline.seen] for each in talker])
