"""Training the networks: each without one fold of the enrolment, realignment, then on all of it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from v2t_models.arrays import Floats
from v2t_models.enrolment import Filmed, Studied
from v2t_models.features.face_model import FaceModel
from v2t_models.language.lexicon import Lexicon
from v2t_models.neural.architecture import COMPONENTS, initial_weights
from v2t_models.neural.batches import CLEAR, MIXED
from v2t_models.neural.heads import Heads
from v2t_models.neural.schedule import Pupil, fit_projection, scorer_of, trained
from v2t_models.neural.scorer import NeuralScorer
from v2t_models.neural.splicing import Lesson
from v2t_models.parallel import mapped
from v2t_models.progress import Progress, part
from v2t_models.recipe import Recipe
from v2t_models.recognition.composite import composite_of
from v2t_models.recognition.schedule import TrainedHmms
from v2t_models.validation.held_out import Checker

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
    matched: bool,
    progress: Progress,
) -> tuple[NeuralScorer, list[Checker]]:
    """The final networks, and for each fold a network that has not seen it."""
    rng, steps = np.random.default_rng(recipe.seed), _steps(studied, recipe)
    lessons = [
        Lesson(each.copies, aligned, each.sentence.timeline.seen)
        for each, aligned in zip(studied, hmms.alignments, strict=True)
    ]
    diets = (MIXED, MIXED) if matched else (CLEAR, MIXED)
    folds = max(len(diets), *(each.fold + 1 for each in studied))
    kept = [
        [lesson for lesson, each in zip(lessons, studied, strict=True) if each.fold != fold]
        for fold in range(folds)
    ]
    heads, projection = Heads(hmms.units), fit_projection(lessons, rng)
    train = partial(trained, heads=heads, projection=projection, rng=rng)
    scorer = partial(scorer_of, heads=heads, projection=projection, mean_mouth=face.mean_mouth)
    modes = lessons[0].copies[0].parameters.shape[1]

    pupils = [Pupil(initial_weights(COMPONENTS, modes, heads.classes, rng), own, MIXED) for own in kept]
    members = train(pupils, steps=round(_FIRST_SHARE * steps), progress=part(progress, 0, 0.5))
    checkers = mapped(lambda fold: scorer([members[fold]], kept[fold]), range(folds))
    aligner = replace(checkers[0], members=tuple(members[: len(diets)]))
    lessons = mapped(lambda lesson: _realigned(lesson, aligner, hmms, lexicon), lessons)
    pupils = [Pupil(weights, lessons, diet) for weights, diet in zip(aligner.members, diets, strict=True)]
    final = train(pupils, steps=round((1 - _FIRST_SHARE) * steps), progress=part(progress, 0.5, 1))
    return scorer(final, lessons), [partial(_scores, checker) for checker in checkers]


def _scores(scorer: NeuralScorer, filmed: Filmed) -> Floats:
    return np.float32(_SHARPENING) * scorer.scores_of(filmed.inputs)


def _steps(studied: Sequence[Studied], recipe: Recipe) -> int:
    """Fewer passes as the enrolment grows, since each teaches more."""
    words = sum(len(each.record.words) for each in studied)
    return max(round(recipe.effort * min(45 * words**0.62, 20_000)), 20)


def _realigned(lesson: Lesson, scorer: NeuralScorer, hmms: TrainedHmms, lexicon: Lexicon) -> Lesson:
    composite = composite_of([word for word, _ in lesson.alignment.spoken], lexicon, hmms.units)
    scores = lesson.masked(scorer.scores_of(lesson.copies[0]))
    return replace(lesson, alignment=composite.align(hmms.stay, composite.states, scores))
