"""One recogniser for several talkers (Bowden et al. 2012, section 3.2). The service's models are never so."""

from functools import lru_cache

from threadpoolctl import threadpool_limits

from v2t_models.evaluation.footage import Footage, face_model_of, frames_of, observed
from v2t_models.evaluation.trial import (
    Outcome,
    adapted,
    require_mixtures,
    sentence_or_none,
    talker_folds,
    tested,
    trained,
    usual_language,
)
from v2t_models.parallel import mapped
from v2t_models.progress import Progress, counted, part, unreported
from v2t_models.recipe import Recipe


def evaluate_talkers(
    footage: Footage, recipe: Recipe, pooled: bool = False, progress: Progress = unreported
) -> dict[str, Outcome]:
    """By talker. None of the tested talker's words are learned from, unless they are `pooled` too."""
    require_mixtures(recipe, "Training on several talkers")
    folds, language = talker_folds(footage, pooled), usual_language(footage, recipe)
    with threadpool_limits(1):
        face = face_model_of(footage, recipe, part(progress, 0, 0.2))
        sentences = mapped(
            lambda take: sentence_or_none(take.words, observed(face, frames_of(take)), recipe),
            footage.takes,
            part(progress, 0.2, 0.6),
        )
        taught = lru_cache(1)(lambda places: trained(footage, sentences, places, face.aam, recipe))
        return {
            name: tested(
                footage, adapted(footage, taught(fold.train), sentences, fold), sentences, fold, language
            )
            for name, fold in counted(list(folds.items()), part(progress, 0.6, 1))
        }
