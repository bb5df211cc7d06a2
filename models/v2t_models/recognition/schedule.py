"""The order in which the HMMs and HiLDA are trained."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from v2t_models.arrays import Flags, Floats
from v2t_models.features.hilda import UNLABELLED, Hilda, train_hilda
from v2t_models.features.normalisation import with_deltas
from v2t_models.language.lexicon import Lexicon
from v2t_models.progress import Progress, counted, part, unreported
from v2t_models.recipe import Recipe, UnitKind
from v2t_models.recognition import embedded
from v2t_models.recognition.composite import composite_of
from v2t_models.recognition.embedded import Example, Hmms
from v2t_models.recognition.units import Units, choose_units

_FIRST_DIMENSIONS = 20
"""The flat start sees only the shape and the strongest modes of appearance, with their deltas."""


@dataclass(frozen=True)
class Sentence:
    words: tuple[str, ...]
    features: Floats
    """(frames, dimensions), normalised."""
    seen: Flags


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
) -> tuple[Hilda, Hmms]:
    """From a flat start with visemes or phones, to the recipe's units and mixtures over HiLDA features."""
    spoken = [(word, lexicon[word][0]) for sentence in sentences for word in sentence.words]
    units = choose_units("visemes" if recipe.units == "visemes" else "phones", spoken)
    examples = [
        Example(
            with_deltas(each.features[:, :_FIRST_DIMENSIONS]),
            each.seen,
            composite_of(each.words, lexicon, units),
        )
        for each in sentences
    ]
    hmms, stages = embedded.flat_start(units, examples), _schedule(recipe)
    for place, stage in enumerate(stages):
        if stage.units:
            hmms = embedded.cloned(hmms, _units_used(stage.units, hmms, examples))
            examples = [
                replace(example, composite=composite_of(sentence.words, lexicon, hmms.units))
                for example, sentence in zip(examples, sentences, strict=True)
            ]
        if stage.new_hilda:
            hilda, hmms, examples = _in_new_hilda(hmms, examples, sentences)
        if stage.components:
            hmms = embedded.split(hmms, stage.components)
        for _ in counted(range(stage.passes), part(progress, place / len(stages), (place + 1) / len(stages))):
            hmms = embedded.reestimated(hmms, examples)
    return hilda, hmms


def _units_used(kind: UnitKind, hmms: Hmms, examples: Sequence[Example]) -> Units:
    """Forced alignment shows which pronunciations this person uses."""
    return choose_units(
        kind, [word for example in examples for word in embedded.force_align(hmms, example).spoken]
    )


def _in_new_hilda(
    hmms: Hmms, examples: Sequence[Example], sentences: Sequence[Sentence]
) -> tuple[Hilda, Hmms, list[Example]]:
    """Learn the projection that best separates the aligned states, and move the models and examples to it."""
    alignments = [embedded.force_align(hmms, example) for example in examples]
    labels = [
        np.where(each.seen, aligned.states, UNLABELLED)
        for each, aligned in zip(examples, alignments, strict=True)
    ]
    hilda = train_hilda([sentence.features for sentence in sentences], labels)
    moved = [
        replace(each, features=hilda(sentence.features))
        for each, sentence in zip(examples, sentences, strict=True)
    ]
    return hilda, embedded.from_alignments(hmms, moved, alignments), moved
