"""Training the networks: each without one fold of the enrolment, realignment, then on all of it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from v2t_models.arrays import Floats
from v2t_models.enrolment import Filmed, Studied
from v2t_models.features.face_model import FaceModel
from v2t_models.language.lexicon import Lexicon
from v2t_models.neural.heads import Heads
from v2t_models.neural.schedule import trained, untrained
from v2t_models.neural.scorer import NeuralScorer
from v2t_models.neural.splicing import Lesson
from v2t_models.parallel import mapped
from v2t_models.progress import Progress, part
from v2t_models.recipe import Recipe
from v2t_models.recognition.composite import composite_of
from v2t_models.recognition.schedule import TrainedHmms
from v2t_models.validation.held_out import Checker

_MEMBERS = 2
_FIRST_SHARE = 0.4
"""Of the steps, before the held-out takes join in."""
_SHARPENING = 1.12
"""Realignment and the later steps widen a network's margins by about this much on footage that it has not
seen. Held-out scores are widened too, or a calibration on them would overstate the final networks' words."""


def train_networks(
    studied: Sequence[Studied],
    hmms: TrainedHmms,
    face: FaceModel,
    lexicon: Lexicon,
    recipe: Recipe,
    progress: Progress,
) -> tuple[NeuralScorer, list[Checker]]:
    """The final networks, and for each fold a network that has not seen it."""
    rng, steps = np.random.default_rng(recipe.seed), _steps(studied, recipe)
    lessons = [
        Lesson(each.copies, aligned, each.sentence.timeline.seen)
        for each, aligned in zip(studied, hmms.alignments, strict=True)
    ]
    folds = max(_MEMBERS, *(each.fold + 1 for each in studied))
    kept = [
        [lesson for lesson, each in zip(lessons, studied, strict=True) if each.fold != fold] or lessons
        for fold in range(folds)
    ]
    first = untrained(lessons, Heads(hmms.units), face.mean_mouth, folds, rng)
    first = trained(first, kept, round(_FIRST_SHARE * steps), rng, part(progress, 0, 0.5))
    scorer = replace(first, members=first.members[:_MEMBERS])
    lessons = mapped(lambda lesson: _realigned(lesson, scorer, hmms, lexicon), lessons)
    scorer = trained(
        scorer, [lessons] * _MEMBERS, round((1 - _FIRST_SHARE) * steps), rng, part(progress, 0.5, 1)
    )
    return scorer, [partial(_scores, replace(first, members=(member,))) for member in first.members]


def _scores(scorer: NeuralScorer, filmed: Filmed) -> Floats:
    return np.float32(_SHARPENING) * scorer.scores_of(filmed.inputs)


def _steps(studied: Sequence[Studied], recipe: Recipe) -> int:
    """Fewer passes as the enrolment grows, since each teaches more."""
    words = sum(len(each.record.words) for each in studied)
    return max(round(recipe.effort * min(80 * words**0.55, 20_000)), 20)


def _realigned(lesson: Lesson, scorer: NeuralScorer, hmms: TrainedHmms, lexicon: Lexicon) -> Lesson:
    composite = composite_of([word for word, _ in lesson.alignment.spoken], lexicon, hmms.units)
    scores = lesson.masked(scorer.scores_of(lesson.copies[0]))
    return replace(lesson, alignment=composite.align(hmms.stay, composite.states, scores))
