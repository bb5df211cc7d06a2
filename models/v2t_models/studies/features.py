"""Which features read best (Bowden et al. 2012, figure 5), under each word network (Bear et al. 2014)."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import get_args

from v2t_models.evaluation.footage import Footage, face_model_of, frames_of, observed
from v2t_models.evaluation.trial import Fold, Language, adapted, sentences_of, tested, trained
from v2t_models.parallel import mapped
from v2t_models.progress import Progress, part
from v2t_models.recipe import FeatureKind, Recipe
from v2t_models.studies.findings import VISEME_ACCURACY, WORD_ERROR, Chart, Findings, Row, figures_of

NETWORKS: tuple[Language, ...] = "unigram", "bigram"
_ANSWERS = "no", "yes"


def study_features(
    footage: Footage,
    recipe: Recipe,
    folds: Sequence[Fold],
    progress: Progress,
    kinds: Sequence[FeatureKind] = get_args(FeatureKind),
) -> Findings:
    face = face_model_of(footage, recipe, part(progress, 0, 0.1))
    seen = mapped(lambda take: observed(face, frames_of(take)), footage.takes, part(progress, 0.1, 0.2))

    def rows_of(variant: Recipe) -> list[Row]:
        sentences = sentences_of(footage, seen, variant)
        models = [
            adapted(footage, trained(footage, sentences, fold.train, face.aam, variant), sentences, fold)
            for fold in folds
        ]
        deltas, normalised = _ANSWERS[variant.deltas], _ANSWERS[variant.normalise]
        return [
            Row(
                {
                    "features": variant.features,
                    "deltas": deltas,
                    "normalised": normalised,
                    "network": network,
                },
                [
                    figures_of(tested(footage, hmms, sentences, fold, network))
                    for hmms, fold in zip(models, folds, strict=True)
                ],
            )
            for network in NETWORKS
        ]

    variants = [_variant(recipe, *each) for each in product(kinds, (False, True), (False, True))]
    rows = [row for own in mapped(rows_of, variants, part(progress, 0.2, 1)) for row in own]
    return Findings("Features", rows, Chart("features", (VISEME_ACCURACY, WORD_ERROR), "network"))


def _variant(recipe: Recipe, features: FeatureKind, deltas: bool, normalise: bool) -> Recipe:
    """HiLDA cannot start flat, and the DCT has no modes to keep a share of."""
    return replace(
        recipe,
        features=features,
        deltas=deltas,
        normalise=normalise,
        schedule="grown" if features == "hilda" else recipe.schedule,
        variance=None if features == "dct" else recipe.variance,
    )
