"""Reading from other angles (Bowden et al. 2012, section 3.3), on views rendered from the footage."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from v2t_models.errors import InputError
from v2t_models.evaluation.footage import Footage, face_model_of, frames_of, observed, refused_share
from v2t_models.evaluation.trial import Fold, adapted, sentence_or_none, tested, trained, usual_language
from v2t_models.faces.mesh import Mesh
from v2t_models.faces.pose import facing_of
from v2t_models.features.face_model import FaceModel
from v2t_models.parallel import mapped
from v2t_models.progress import Progress, counted, part
from v2t_models.recipe import Recipe
from v2t_models.recognition.schedule import Sentence
from v2t_models.results import ViewMapping
from v2t_models.segmentation.takes import Take
from v2t_models.studies.findings import (
    REFUSED,
    VISEME_ACCURACY,
    WORD_ERROR,
    Chart,
    Findings,
    Row,
    figures_of,
)
from v2t_models.tracking.landmarks import mesh_shape
from v2t_models.video.frames import Frame
from v2t_models.views.rendering import Viewpoint, turned, with_meshes
from v2t_models.views.view import LEAST_SECONDS, Lesson, View, labelled_view, learn_view, observe_view

Angle = tuple[int, int]
"""Yaw and pitch, in degrees from the footage's own pose."""

AS_FILMED = "as filmed"
IN_VIEW, UNMAPPED, MAPPED, NO_VIEW = "trained in the view", "unmapped", "mapped", "enrolled face model"
_ANGLES = (15, 0), (30, 0), (45, 0), (0, -30)
_LESSON_SECONDS = 36


class _Seen(NamedTuple):
    """One take from one angle."""

    sentences: dict[str, Sentence | None]
    """By the way that it is read."""
    refused: dict[str, float]


def study_views(
    footage: Footage,
    recipe: Recipe,
    folds: Sequence[Fold],
    progress: Progress,
    angles: Sequence[Angle] = _ANGLES,
) -> Findings:
    """The first takes teach each view's tracker, AAM and mapping, and so are never tested."""
    elapsed = np.cumsum([take.seconds for take in footage.takes])
    count = int(np.searchsorted(elapsed, min(_LESSON_SECONDS, elapsed[-1] / 3))) + 1
    folds = [fold._replace(test=tuple(place for place in fold.test if place >= count)) for fold in folds]
    if elapsed[count - 1] < LEAST_SECONDS or not all(fold.test for fold in folds):
        raise InputError("too_few_clips", "Too few clips are left once the views are learned. Give more.")
    face = face_model_of(footage, recipe, part(progress, 0, 0.05))
    views = {
        angle: _learned(footage.takes[:count], face, angle, recipe.seed)
        for angle in counted(angles, part(progress, 0.05, 0.3))
    }
    seen = mapped(lambda take: _seen(take, face, views, recipe), footage.takes, part(progress, 0.3, 0.9))
    frontal = [each[AS_FILMED].sentences[IN_VIEW] for each in seen]
    enrolled = mapped(lambda fold: trained(footage, frontal, fold.train, face.aam, recipe), folds)
    aams = {_name(angle): view.face.aam for angle, view in views.items()}

    def row(name: str, way: str) -> Row:
        sentences, figures = [each[name].sentences[way] for each in seen], []
        for fold, hmms in zip(folds, enrolled, strict=True):
            if way == IN_VIEW and name != AS_FILMED:
                hmms = trained(footage, sentences, fold.train, aams[name], recipe)
            elif way == UNMAPPED:
                hmms = adapted(footage, hmms, sentences, fold)
            outcome = tested(footage, hmms, sentences, fold, usual_language(footage, recipe))
            refused = float(np.mean([seen[place][name].refused[way] for place in fold.test]))
            figures.append(figures_of(outcome) | {REFUSED: 100 * refused})
        return Row({"view": name, "read": way}, figures)

    cases = [(name, way) for name, each in seen[0].items() for way in each.sentences]
    rows = mapped(lambda case: row(*case), cases, part(progress, 0.9, 1))
    return Findings("Views", rows, Chart("view", (VISEME_ACCURACY, WORD_ERROR)), simulated=True)


def unlike_the_lessons(yaw: float, pitch: float) -> Viewpoint:
    """For testing: the relief, mouth and perspective differ from any lesson's, as a real camera's would."""
    return Viewpoint(yaw, pitch, relief=1.2, mouth_depth=0.09, distance=8)


def _name(angle: Angle) -> str:
    return ", ".join(
        f"{axis} {degrees}" for axis, degrees in zip(("yaw", "pitch"), angle, strict=True) if degrees
    )


def _learned(takes: Sequence[Take], face: FaceModel, angle: Angle, seed: int) -> View:
    """Each lesson is rendered twice, since large pictures of them all would not fit in memory."""
    pose = face.baseline.pose + angle

    def drawn(take: Take) -> dict[Frame, Mesh]:
        return turned(dict(with_meshes(frames_of(take))), Viewpoint(*angle))

    labelled, lessons = [], []
    for take in takes:
        if meshes := drawn(take):
            labelled += [
                labelled_view(frame.rgb, mesh_shape(mesh), facing_of(pose), face)
                for frame, mesh in meshes.items()
            ]
            lessons.append(Lesson(observed(face, frames_of(take)), partial(drawn, take)))
    name = ViewMapping("rendered", *pose.tolist())
    if len(lessons) > 1 and (view := learn_view(name, labelled, lessons, seed)):
        return view
    detail = f"Too little can be read at {_name(angle)} to learn that view. Give more clips, filmed head-on."
    raise InputError("too_few_clips", detail)


def _seen(take: Take, face: FaceModel, views: dict[Angle, View], recipe: Recipe) -> dict[str, _Seen]:
    frames = list(frames_of(take))
    meshes = dict(with_meshes(frames))
    filmed = observed(face, frames)
    ways = {AS_FILMED: {IN_VIEW: filmed}}
    for angle, view in views.items():
        drawn = list(turned(meshes, unlike_the_lessons(*angle))) or frames
        own = observe_view(view, drawn)
        ways[_name(angle)] = {
            IN_VIEW: own,
            UNMAPPED: own,
            MAPPED: view.mapping(own),
            NO_VIEW: observed(face, drawn),
        }
    return {
        name: _Seen(
            {way: sentence_or_none(take.words, each, recipe) for way, each in observations.items()},
            {way: refused_share(each) for way, each in observations.items()},
        )
        for name, observations in ways.items()
    }
