"""The order in which the HMMs and HiLDA are trained."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from v2t_models.arrays import Floats
from v2t_models.features.hilda import UNLABELLED, Hilda, train_hilda
from v2t_models.features.normalisation import with_deltas
from v2t_models.features.timeline import RATE, Timeline
from v2t_models.language.lexicon import Lexicon
from v2t_models.progress import Progress, counted, unreported, with_shares
from v2t_models.recipe import Recipe, UnitKind
from v2t_models.recognition import embedded
from v2t_models.recognition.composite import Alignment, composite_as_spoken, composite_of
from v2t_models.recognition.embedded import Example, Hmms
from v2t_models.recognition.hearing import HeardWord, heard_alignment
from v2t_models.recognition.mixture_scorer import MixtureScorer, modelled
from v2t_models.recognition.units import Spoken, Units, choose_units

_FIRST_DIMENSIONS = 20
"""The flat start sees only the shape and the strongest modes of appearance, with their deltas."""
_FEWEST_EXAMPLES = {"mixtures": 3, "network": 1}
"""For a word or phone to have units of its own. The network shares what it learns between them."""
_AGREEMENT = 0.12 * RATE
"""Frames. Sound that puts the words further than this from where the lips do is not believed."""


@dataclass(frozen=True)
class Sentence:
    words: tuple[str, ...]
    features: Floats
    """(frames, dimensions)."""
    timeline: Timeline
    heard: list[HeardWord] | None = None


@dataclass(frozen=True)
class TrainedHmms:
    units: Units
    stay: Floats
    scorer: MixtureScorer
    alignments: list[Alignment]
    heard: int
    """How many of the alignments are the sound's."""


@dataclass(frozen=True)
class _Stage:
    """One change to the models, then passes of re-estimation."""

    passes: int
    units: UnitKind | None = None
    new_features: bool = False
    """The recipe's own, with single Gaussians again. HiLDA is learned afresh each time."""
    components: int | None = None
    transcript: Literal["no pauses", "pauses", "aligned"] | None = None


def _schedule(recipe: Recipe) -> list[_Stage]:
    if recipe.schedule == "flat":  # Bear et al. 2014, section 3.
        return [
            _Stage(4, transcript="no pauses"),
            _Stage(2, transcript="pauses"),
            _Stage(2, transcript="aligned"),
        ]
    growth = sorted({min(components, recipe.mixtures) for components in range(2, 17, 2)} - {1})
    return [
        _Stage(8),
        _Stage(3, new_features=True),
        _Stage(3, units=recipe.units),
        *([_Stage(3, new_features=True), _Stage(2, new_features=True)] * (recipe.features == "hilda")),
        *(_Stage(3, components=components) for components in growth),
    ]


def train_hmms(
    sentences: Sequence[Sentence], lexicon: Lexicon, recipe: Recipe, progress: Progress = unreported
) -> TrainedHmms:
    """From a flat start with visemes or phones, to the recipe's units, features and mixtures."""
    hmms, examples = _start(sentences, lexicon, recipe)
    hilda = None
    for stage, share in with_shares(_schedule(recipe), progress):
        if stage.units:
            spoken = [
                word for aligned in _aligned(hmms, examples, sentences, lexicon)[0] for word in aligned.spoken
            ]
            hmms = embedded.cloned(hmms, _units(stage.units, spoken, recipe.scorer, recipe))
        if stage.units or stage.transcript:
            examples = _transcribed(stage, hmms, examples, sentences, lexicon)
        if stage.new_features:
            alignments, _ = _aligned(hmms, examples, sentences, lexicon)
            hilda = _hilda(alignments, sentences) if recipe.features == "hilda" else None
            examples = [
                replace(example, features=modelled(sentence.features, hilda, recipe.deltas))
                for example, sentence in zip(examples, sentences, strict=True)
            ]
            hmms = embedded.from_alignments(hmms, examples, alignments)
        if stage.components:
            hmms = embedded.split(hmms, stage.components)
        for _ in counted(range(stage.passes), share):
            hmms = embedded.reestimated(hmms, examples)
    return TrainedHmms(
        hmms.units,
        hmms.stay,
        MixtureScorer(hilda, hmms.mixtures, recipe.deltas),
        *_aligned(hmms, examples, sentences, lexicon),
    )


def _start(sentences: Sequence[Sentence], lexicon: Lexicon, recipe: Recipe) -> tuple[Hmms, list[Example]]:
    """A flat start, improved by whatever takes could be heard."""
    spoken = [(word, lexicon[word][0]) for sentence in sentences for word in sentence.words]
    units = _units("visemes" if recipe.units == "visemes" else "phones", spoken, "mixtures", recipe)
    flat = recipe.schedule == "flat"
    examples = [
        Example(
            modelled(each.features, None, recipe.deltas)
            if flat
            else with_deltas(each.features[:, :_FIRST_DIMENSIONS]),
            each.timeline.seen,
            composite_of(each.words, lexicon, units),
        )
        for each in sentences
    ]
    hmms = embedded.flat_start(units, examples)
    heard = [
        (example, heard_alignment(each.heard, each.timeline, lexicon, units))
        for example, each in zip(examples, sentences, strict=True)
        if each.heard
    ]
    if heard:
        hmms = embedded.from_alignments(hmms, *zip(*heard, strict=True))
    return embedded.spread(hmms, recipe.mixtures) if flat else hmms, examples


def _units(kind: UnitKind, spoken: Sequence[Spoken], scorer: str, recipe: Recipe) -> Units:
    return choose_units(kind, spoken, _FEWEST_EXAMPLES[scorer], recipe.visemes, recipe.states)


def _transcribed(
    stage: _Stage, hmms: Hmms, examples: Sequence[Example], sentences: Sequence[Sentence], lexicon: Lexicon
) -> list[Example]:
    if stage.transcript == "aligned":
        alignments, _ = _aligned(hmms, examples, sentences, lexicon)
        composites = [composite_as_spoken(each.spoken, hmms.units) for each in alignments]
    else:
        pauses = stage.transcript != "no pauses"
        composites = [composite_of(each.words, lexicon, hmms.units, pauses) for each in sentences]
    return [replace(each, composite=own) for each, own in zip(examples, composites, strict=True)]


def _aligned(
    hmms: Hmms, examples: Sequence[Example], sentences: Sequence[Sentence], lexicon: Lexicon
) -> tuple[list[Alignment], int]:
    """The sound's alignment where the lips roughly agree, or else theirs; and how many are the sound's."""
    alignments, count = [], 0
    for example, sentence in zip(examples, sentences, strict=True):
        alignment = embedded.force_align(hmms, example)
        if sentence.heard:
            heard = heard_alignment(sentence.heard, sentence.timeline, lexicon, hmms.units)
            if np.median(np.abs(heard.spans - alignment.spans)) < _AGREEMENT:
                alignment, count = heard, count + 1
        alignments.append(alignment)
    return alignments, count


def _hilda(alignments: Sequence[Alignment], sentences: Sequence[Sentence]) -> Hilda:
    """The projection that best separates the aligned states."""
    labels = [
        np.where(each.timeline.seen, aligned.states, UNLABELLED)
        for each, aligned in zip(sentences, alignments, strict=True)
    ]
    return train_hilda([sentence.features for sentence in sentences], labels)
