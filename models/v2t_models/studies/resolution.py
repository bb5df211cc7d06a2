"""How few pixels the lips need (Bear et al. 2014). Each recogniser is trained and tested at one size."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from v2t_models.arrays import Image
from v2t_models.errors import InputError
from v2t_models.evaluation.footage import Footage, face_model_of, frames_of, measured, observed, refused_share
from v2t_models.evaluation.trial import Fold, Outcome, sentence_or_none, tested, trained
from v2t_models.features.face_model import FaceModel
from v2t_models.parallel import mapped
from v2t_models.progress import Progress, part
from v2t_models.recipe import FeatureKind, Recipe
from v2t_models.recognition.schedule import Sentence
from v2t_models.refusals import refusal
from v2t_models.segmentation.takes import Take
from v2t_models.studies.features import NETWORKS
from v2t_models.studies.findings import REFUSED, VISEME_ACCURACY, Chart, Figures, Findings, Row, figures_of
from v2t_models.tracking.follow import TrackedFrame, follow
from v2t_models.tracking.landmarks import view_of
from v2t_models.video.frames import Frame

HEIGHT = "resting lip height, px"
_HEIGHTS = 6.0, 4.0, 3.0, 2.0, 1.0
_KINDS: tuple[FeatureKind, ...] = "shape", "app"
_KEPT, _REDONE = "full size", "this size"


class _Size(NamedTuple):
    """One take at one size."""

    sentences: dict[str, Sentence | None]
    """By where it was tracked."""
    refused: float


def study_resolution(
    footage: Footage,
    recipe: Recipe,
    folds: Sequence[Fold],
    progress: Progress,
    heights: Sequence[float] = _HEIGHTS,
) -> Findings:
    recipe = replace(recipe, features="cat")
    face = face_model_of(footage, recipe, part(progress, 0, 0.1))
    filmed, sizes = zip(
        *mapped(lambda take: _sizes(take, face, recipe, heights), footage.takes, part(progress, 0.1, 0.6)),
        strict=True,
    )
    if not any(filmed):
        raise InputError("no_face", refusal("no_face").detail)
    full = round(float(np.median([each for each in filmed if each])), 1)
    shown = {0: full} | {size: height for size, height in enumerate(heights, 1) if height < full}

    def source(kind: FeatureKind, tracking: str, size: int) -> tuple[FeatureKind, str, int]:
        """Shape that is tracked at full size is the same at every size."""
        return (
            (kind, _KEPT, 0) if size == 0 or (kind, tracking) == ("shape", _KEPT) else (kind, tracking, size)
        )

    def outcomes(kind: FeatureKind, tracking: str, size: int) -> dict[str, list[Outcome]]:
        sentences, own = [each[size].sentences[tracking] for each in sizes], replace(recipe, features=kind)
        models = [(trained(footage, sentences, fold.train, face.aam, own), fold) for fold in folds]
        return {
            network: [tested(footage, hmms, sentences, fold, network) for hmms, fold in models]
            for network in NETWORKS
        }

    cases = list(product(_KINDS, (_KEPT, _REDONE), shown))
    sources = list(dict.fromkeys(source(*case) for case in cases))
    found = dict(
        zip(sources, mapped(lambda each: outcomes(*each), sources, part(progress, 0.6, 1)), strict=True)
    )
    rows = [
        Row(
            {"features": kind, "tracked at": tracking, "network": network, HEIGHT: shown[size]},
            [
                _figures(outcome, [sizes[place][size] for place in fold.test])
                for outcome, fold in zip(found[source(kind, tracking, size)][network], folds, strict=True)
            ],
        )
        for network in NETWORKS
        for kind, tracking, size in cases
    ]
    chart = Chart(HEIGHT, (VISEME_ACCURACY,), "network", logarithmic=True)
    return Findings("Resolution", rows, chart, simulated=True)


def coarsened(image: Image, scale: float) -> Image:
    """Down to `scale` by nearest neighbours, and back up bilinearly."""
    height, width = image.shape[:2]
    size = max(round(width * scale), 1), max(round(height * scale), 1)
    small = cv2.resize(image, size, interpolation=cv2.INTER_NEAREST_EXACT)
    return cv2.resize(small, (width, height), interpolation=cv2.INTER_LINEAR)


def _sizes(
    take: Take, face: FaceModel, recipe: Recipe, heights: Sequence[float]
) -> tuple[float, list[_Size]]:
    """The lips' height as filmed, or 0 with no face; and the take as filmed, then at each of `heights`."""
    frames = list(frames_of(take))
    tracked = list(follow(face.tracker, frames))
    whole = measured(face, tracked)
    filmed = whole.conditions.lip_height_px if whole.conditions else 0.0
    sizes = [_Size({_KEPT: sentence_or_none(take.words, whole, recipe)}, refused_share(whole))]
    for height in heights:
        coarse = [Frame(frame.time, coarsened(frame.rgb, height / max(filmed, height))) for frame in frames]
        seen = {_KEPT: measured(face, map(_as_tracked, tracked, coarse)), _REDONE: observed(face, coarse)}
        sentences = {where: sentence_or_none(take.words, each, recipe) for where, each in seen.items()}
        sizes.append(_Size(sentences, refused_share(seen[_REDONE])))
    return filmed, sizes


def _as_tracked(tracked: TrackedFrame, coarse: Frame) -> TrackedFrame:
    """The coarse picture under the full size's landmarks."""
    if (view := tracked.view) is None:
        return tracked
    picture = view_of(coarse.rgb, view.frame_shape, view.to_frame).picture
    return replace(tracked, view=replace(view, picture=picture))


def _figures(outcome: Outcome, takes: Sequence[_Size]) -> Figures:
    visemes = outcome.visemes
    edits = {
        f"{name}, %": 100 * getattr(visemes, name) / visemes.total
        for name in ("insertions", "deletions", "substitutions")
    }
    return figures_of(outcome) | edits | {REFUSED: 100 * float(np.mean([each.refused for each in takes]))}
