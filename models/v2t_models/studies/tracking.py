"""Each tracker alone, with no check and no rescue, on footage that is moved by known amounts.

Distances are in pixels of the view, in which the eyes span 64, so they do not depend on the size of the face.
"""

import time
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import get_args

import cv2
import numpy as np

from v2t_models.arrays import Floats, Image
from v2t_models.enrolment_sample import sample_enrolment
from v2t_models.errors import InputError
from v2t_models.evaluation.footage import Footage, frames_of
from v2t_models.evaluation.trial import Fold
from v2t_models.geometry import scale_of, similarity, transformed
from v2t_models.progress import Progress, counted, part
from v2t_models.recipe import Recipe, TrackerKind
from v2t_models.refusals import refusal
from v2t_models.segmentation.takes import Take
from v2t_models.studies.findings import Chart, Figures, Findings, Row
from v2t_models.tracking.key_frames import choose_key_frames
from v2t_models.tracking.landmarks import eye_level_pose, mesh_shape
from v2t_models.tracking.tracker import Tracker, raw_landmarks, train_tracker
from v2t_models.views.rendering import with_meshes

ERROR, LOST, JITTER, SPEED = "error in slow motion, px", "lost in fast motion, %", "jitter, px", "ms a frame"

_TAKES_A_FOLD, _FRAMES = 3, 50
_SLOW, _FAST = 10.0, 40.0
"""The sway's amplitude. Its greatest speed, for each frame, is a third of that."""
_LOST = 3.0
_NOISE, _STILLS, _SETTLING = 4.0, 15, 3
"""Grey levels; noisy copies of one frame; and the first of those, which are not counted."""


def study_tracking(
    footage: Footage,
    recipe: Recipe,
    folds: Sequence[Fold],
    progress: Progress,
    kinds: Sequence[TrackerKind] = get_args(TrackerKind),
) -> Findings:
    """A few takes of each fold are measured. The trackers learn once, from all the other takes."""
    groups = [fold.test[: min(_TAKES_A_FOLD, -(-len(fold.test) // 2))] for fold in folds]
    taught = [take for place, take in enumerate(footage.takes) if not any(place in each for each in groups)]
    if not taught:
        raise InputError("too_few_clips", "No clip is left for the trackers to learn from. Give fewer folds.")
    sample = sample_enrolment(taught, replace(recipe, tracker="generic"), part(progress, 0, 0.1))
    key_frames = choose_key_frames(sample.views, recipe.seed)
    trackers = [
        train_tracker(key_frames, recipe.seed, kind=each) for each in counted(kinds, part(progress, 0.1, 0.7))
    ]
    rng, figures = np.random.default_rng(recipe.seed), []
    for group in counted(groups, part(progress, 0.7, 1)):
        takes = [each for place in group if (each := _measured(footage.takes[place], trackers, rng))]
        if not takes:
            raise InputError("no_face", f"{footage.takes[group[0]].name}: {refusal('no_face').detail}")
        figures.append([_mean(own) for own in zip(*takes, strict=True)])
    rows = [Row({"tracker": kind}, own) for kind, own in zip(kinds, zip(*figures, strict=True), strict=True)]
    return Findings("Tracking", rows, Chart("tracker", (ERROR, LOST, JITTER, SPEED)), simulated=True)


def _measured(take: Take, trackers: Sequence[Tracker], rng: np.random.Generator) -> list[Figures]:
    """For each tracker, or none if the take shows no face. The truth is its track of the unmoved frames."""
    meshes = dict(islice(with_meshes(frames_of(take)), _FRAMES))
    if not meshes:
        return []
    images, start = [frame.rgb for frame in meshes], mesh_shape(next(iter(meshes.values())))
    unit = scale_of(eye_level_pose(start))
    slow, fast = (_sway(len(images), start.mean(axis=0), amplitude, unit) for amplitude in (_SLOW, _FAST))
    noises = rng.normal(0, _NOISE, (_STILLS, *images[0].shape[:2], 1))
    stills = [(images[0] + noise).round().clip(0, 255).astype(np.uint8) for noise in noises]

    def figures(tracker: Tracker) -> Figures:
        steady = raw_landmarks(tracker, stills, start)[_SETTLING:]  # First, so that compiling is not timed.
        started = time.thread_time()
        unmoved = raw_landmarks(tracker, images, start)
        seconds = time.thread_time() - started
        near, far = (_errors(tracker, images, start, unmoved, each) / unit for each in (slow, fast))
        return {
            ERROR: float(np.fmin(near, _LOST).mean()),
            LOST: 100 * float(np.mean(~(far < _LOST))),
            JITTER: float(np.sqrt(steady.var(axis=0).sum(axis=1).mean())) / unit,
            SPEED: 1000 * seconds / len(images),
        }

    return list(map(figures, trackers))


def _sway(frames: int, centre: Floats, amplitude: float, unit: float) -> list[Floats]:
    """A transform for each frame: a shift, a roll and a zoom, none of which moves the first."""
    waves = amplitude * np.sin(np.arange(frames)[:, None] / (3, 4))
    return [
        similarity(1 + 0.005 * first, 0.006 * second, centre, centre + unit * np.array([first, second / 2]))
        for first, second in waves.tolist()
    ]


def _errors(
    tracker: Tracker, images: list[Image], start: Floats, unmoved: Floats, moves: list[Floats]
) -> Floats:
    """(frames,), pixels of the frame: the mean over landmarks."""
    moved = (
        cv2.warpAffine(image, move, image.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
        for image, move in zip(images, moves, strict=True)
    )
    misses = raw_landmarks(tracker, moved, start) - np.array(list(map(transformed, moves, unmoved)))
    errors: Floats = np.linalg.norm(misses, axis=2).mean(axis=1)
    return errors


def _mean(takes: Sequence[Figures]) -> Figures:
    return {name: float(np.mean([each[name] for each in takes])) for name in takes[0]}
