"""The order in which the HMMs and HiLDA are trained."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from v2t_models.arrays import Floats, Image
from v2t_models.features.hilda import UNLABELLED, Hilda, train_hilda
from v2t_models.features.normalisation import with_deltas
from v2t_models.features.timeline import RATE, Timeline
from v2t_models.language.lexicon import Lexicon
from v2t_models.progress import Progress, counted, part, unreported
from v2t_models.recipe import Recipe, UnitKind
from v2t_models.recognition import embedded
from v2t_models.recognition.composite import Alignment, composite_of
from v2t_models.recognition.embedded import Example, Hmms
from v2t_models.recognition.hearing import HeardWord, heard_alignment
from v2t_models.recognition.mixtures import Mixtures
from v2t_models.recognition.units import Units, choose_units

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
    """(frames, dimensions), normalised."""
    timeline: Timeline
    heard: list[HeardWord] | None = None


@dataclass(frozen=True)
class MixtureScorer:
    VISUAL_SCALE: ClassVar[float] = 0.015

    hilda: Hilda
    mixtures: Mixtures

    def blocks(self, mouths: Image, parameters: Floats) -> Iterator[Floats]:
        """(frames, states) scores, a minute at a time. The mouth's pictures are not used."""
        features = self.hilda(parameters)
        return map(self.mixtures.scores, np.split(features, range(60 * RATE, len(features), 60 * RATE)))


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
    new_hilda: bool = False
    components: int | None = None


def _schedule(recipe: Recipe) -> list[_Stage]:
    doublings = sorted({min(2**power, recipe.mixtures) for power in range(1, 5)} - {1})
    return [
        _Stage(8),
        _Stage(3, new_hilda=True),
        _Stage(3, units=recipe.units),
        _Stage(3, new_hilda=True),
        _Stage(2, new_hilda=True),
        *(_Stage(3, components=components) for components in doublings),
    ]


def train_hmms(
    sentences: Sequence[Sentence], lexicon: Lexicon, recipe: Recipe, progress: Progress = unreported
) -> TrainedHmms:
    """From a flat start with visemes or phones, to the recipe's units and mixtures over HiLDA features."""
    hmms, examples = _start(sentences, lexicon, recipe)
    stages = _schedule(recipe)
    for place, stage in enumerate(stages):
        if stage.units:
            spoken = [
                word for aligned in _aligned(hmms, examples, sentences, lexicon)[0] for word in aligned.spoken
            ]
            hmms = embedded.cloned(hmms, choose_units(stage.units, spoken, _FEWEST_EXAMPLES[recipe.scorer]))
            examples = [
                replace(example, composite=composite_of(sentence.words, lexicon, hmms.units))
                for example, sentence in zip(examples, sentences, strict=True)
            ]
        if stage.new_hilda:
            alignments, _ = _aligned(hmms, examples, sentences, lexicon)
            hilda, examples = _in_new_hilda(alignments, examples, sentences)
            hmms = embedded.from_alignments(hmms, examples, alignments)
        if stage.components:
            hmms = embedded.split(hmms, stage.components)
        for _ in counted(range(stage.passes), part(progress, place / len(stages), (place + 1) / len(stages))):
            hmms = embedded.reestimated(hmms, examples)
    return TrainedHmms(
        hmms.units,
        hmms.stay,
        MixtureScorer(hilda, hmms.mixtures),
        *_aligned(hmms, examples, sentences, lexicon),
    )


def _start(sentences: Sequence[Sentence], lexicon: Lexicon, recipe: Recipe) -> tuple[Hmms, list[Example]]:
    """A flat start, improved by whatever takes could be heard."""
    spoken = [(word, lexicon[word][0]) for sentence in sentences for word in sentence.words]
    units = choose_units(
        "visemes" if recipe.units == "visemes" else "phones", spoken, _FEWEST_EXAMPLES["mixtures"]
    )
    examples = [
        Example(
            with_deltas(each.features[:, :_FIRST_DIMENSIONS]),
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
    return embedded.from_alignments(hmms, *zip(*heard, strict=True)) if heard else hmms, examples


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


def _in_new_hilda(
    alignments: Sequence[Alignment], examples: Sequence[Example], sentences: Sequence[Sentence]
) -> tuple[Hilda, list[Example]]:
    """Learn the projection that best separates the aligned states, and move the examples to it."""
    labels = [
        np.where(each.seen, aligned.states, UNLABELLED)
        for each, aligned in zip(examples, alignments, strict=True)
    ]
    hilda = train_hilda([sentence.features for sentence in sentences], labels)
    return hilda, [
        replace(each, features=hilda(sentence.features))
        for each, sentence in zip(examples, sentences, strict=True)
    ]
