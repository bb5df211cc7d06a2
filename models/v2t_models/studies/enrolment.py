"""How the error falls as the enrolment grows."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from v2t_models.decoding.best_words import Recognition, best_words
from v2t_models.decoding.network import Network
from v2t_models.evaluation.footage import Footage, face_model_of, frames_of, observed
from v2t_models.evaluation.trial import (
    LEAST_TAKES,
    NOTHING_READ,
    Fold,
    Outcome,
    outcome_of,
    sentences_of,
    tested,
    trained,
    usual_language,
)
from v2t_models.language.script import plain_script
from v2t_models.parallel import mapped
from v2t_models.progress import Progress, counted, part
from v2t_models.recipe import Recipe
from v2t_models.scoring import scores_of
from v2t_models.studies.findings import VISEME_ACCURACY, WORD_ERROR, Chart, Findings, Row, figures_of
from v2t_models.training import train

MINUTES = "minutes of enrolment"
_HALVINGS = 3


def study_enrolment(footage: Footage, recipe: Recipe, folds: Sequence[Fold], progress: Progress) -> Findings:
    """Each enrolment holds the smaller ones of its fold, and all are tested on the same takes."""
    rng, most = np.random.default_rng(recipe.seed), min(len(fold.train) for fold in folds)
    orders = [tuple(rng.permutation(fold.train).tolist()) for fold in folds]
    counts = sorted({max(most >> halvings, LEAST_TAKES) for halvings in range(_HALVINGS + 1)})
    if recipe.scorer == "mixtures":
        outcome = _with_mixtures(footage, recipe, part(progress, 0, 0.5))
        progress = part(progress, 0.5, 1)
    else:
        outcome = partial(_with_network, footage, recipe)
    rows = []
    for count in counted(counts, progress):
        smaller = [Fold(order[:count], fold.test) for order, fold in zip(orders, folds, strict=True)]
        seconds = sum(footage.takes[place].seconds for fold in smaller for place in fold.train) / len(folds)
        rows.append(Row({MINUTES: round(seconds / 60, 2)}, [figures_of(outcome(fold)) for fold in smaller]))
    return Findings("Enrolment", rows, Chart(MINUTES, (VISEME_ACCURACY, WORD_ERROR), logarithmic=True))


def _with_mixtures(footage: Footage, recipe: Recipe, progress: Progress) -> Callable[[Fold], Outcome]:
    """The footage is tracked once, so every size has the face model of all of it."""
    face = face_model_of(footage, recipe, part(progress, 0, 0.5))
    seen = mapped(lambda take: observed(face, frames_of(take)), footage.takes, part(progress, 0.5, 1))
    sentences, language = sentences_of(footage, seen, recipe), usual_language(footage, recipe)
    return lambda fold: tested(
        footage, trained(footage, sentences, fold.train, face.aam, recipe), sentences, fold, language
    )


def _with_network(footage: Footage, recipe: Recipe, fold: Fold) -> Outcome:
    """A network learns through simulated cameras, so each is trained from the video, as in the service."""
    recordings = [
        replace(take.recording, script=plain_script(take.words), start=take.start, end=take.end)
        for take in map(footage.takes.__getitem__, fold.train)
    ]
    model = train(recordings, recipe, footage.pronunciations)

    def read(network: Network, place: int) -> Recognition:
        seen = observed(model.face, frames_of(footage.takes[place]))
        return best_words(network, scores_of(model, seen)) if seen.seen_frames else NOTHING_READ

    return outcome_of(footage, model, fold, usual_language(footage, recipe), read)
