"""Learning one person's lips: the whole of training, as a list of steps."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from importlib.metadata import version

import numpy as np
from threadpoolctl import threadpool_limits

from v2t_models.boosting.gathering import example_takes
from v2t_models.corroboration import corroborated
from v2t_models.enrolment import study_takes, with_takes_to_learn
from v2t_models.enrolment_sample import Sample, sample_enrolment
from v2t_models.errors import InputError
from v2t_models.features.face_model import FaceModel, train_face_model
from v2t_models.language.lexicon import Pronunciations, lexicon_for
from v2t_models.lip_model import LipModel, Match, Provenance
from v2t_models.network_training import train_networks
from v2t_models.neural.scorer import NeuralScorer
from v2t_models.progress import Progress, part, unreported
from v2t_models.recipe import Recipe
from v2t_models.recogniser import train_recogniser
from v2t_models.recognition.hearing import Listener
from v2t_models.recognition.mixture_scorer import MixtureScorer
from v2t_models.recognition.schedule import train_hmms
from v2t_models.results import FaceTrack
from v2t_models.segmentation.cutting import cutting_share, takes_of
from v2t_models.segmentation.leaving_out import UnusableError
from v2t_models.segmentation.selection import selected
from v2t_models.segmentation.takes import Recording
from v2t_models.simulation.camera import Camera, random_camera
from v2t_models.simulation.matching import match_conditions
from v2t_models.validation.folds import choose_folds
from v2t_models.validation.held_out import held_out_takes, ladder_rungs, mixture_checkers
from v2t_models.validation.ladder import ladder_cameras
from v2t_models.validation.tuning import tuned
from v2t_models.video.frames import read_frames
from v2t_models.video.source import Video
from v2t_models.views.kit import gather_kit
from v2t_models.views.paired import Pair, paired_views

__all__ = ["ClipToMatch", "Pair", "Recording", "train"]

_PACE = 2.5
"""The time of learning from a take, over that of cutting it by its sound."""
_MATCHED_SHARE = 0.8
"""Of the simulated cameras, in a model that is matched to a clip."""
_HELD_SECONDS = 7500
"""Of pictures in memory, through all the cameras. Only a recipe of more than the usual effort holds more."""


@dataclass(frozen=True)
class ClipToMatch:
    """Only the quality of its pictures is measured. Nothing of its speech is learned."""

    video: Video
    faces: tuple[FaceTrack, ...] = ()


def train(
    recordings: Sequence[Recording],
    recipe: Recipe,
    pronunciations: Pronunciations | None = None,
    progress: Progress = unreported,
    match: ClipToMatch | None = None,
    pairs: Sequence[Pair] = (),
) -> LipModel:
    """The same takes and recipe give the same model on one machine."""
    if not recordings:
        raise InputError("no_usable_enrolment", "There is no enrolment to learn from.")
    cutting = cutting_share(recordings, _PACE)
    takes, uncut = takes_of(recordings, pronunciations, part(progress, 0, cutting))
    takes, surplus = selected(takes)
    if not takes:
        raise UnusableError(uncut)
    seconds = sum(take.seconds for take in takes)
    lexicon = lexicon_for((word for take in takes for word in take.words), pronunciations)
    listener = Listener(lexicon) if recipe.listen else None
    progress = part(progress, cutting, 1)
    early = part(progress, 0, 0.37)
    # The matrices are small, so threads are spent on whole takes, flocks and networks instead.
    with threadpool_limits(1):
        sample = sample_enrolment(takes, recipe, part(early, 0, 0.2))
        face = train_face_model(sample.views, recipe.seed, unreported, sample.tracker, recipe.variance)
        key_frames = sample.key_frames
        views = paired_views(pairs, takes, face, recipe.seed, part(early, 0.2, 0.2))
        matched = _matched(match, face, sample, recipe.seed) if match else None
        cameras = partial(_cameras, _copies(recipe, seconds), matched)
        folds = choose_folds(np.array([not take.doubts for take in takes]), seconds, recipe.seed)
        del sample
        studied, left_out = study_takes(
            takes, face, lexicon, listener, cameras, folds, recipe, part(early, 0.2, 0.9)
        )
        studied, unsaid = corroborated(studied, lexicon, recipe.listen)
        studied = with_takes_to_learn(studied)
        aligning, late = part(early, 0.9, 1), part(progress, 0.37, 0.96)
        scorer: MixtureScorer | NeuralScorer
        if recipe.scorer == "network":
            hmms = train_hmms([each.sentence for each in studied], lexicon, recipe, aligning)
            scorer, checkers = train_networks(studied, hmms, face, lexicon, recipe, bool(matched), late)
        else:
            hmms = train_recogniser(
                [[each.measured for each in studied]], face.aam, lexicon, recipe, aligning
            )
            scorer = hmms.scorer
            checkers = mixture_checkers(studied, hmms.units, face.aam, lexicon, recipe, late)
        supplied = {word: list(said) for word, said in (pronunciations or {}).items()}
        used = tuple(each.record for each in studied)
        provenance = Provenance(
            version("forensic-v2t"),
            recipe,
            supplied,
            used,
            (*uncut, *left_out, *unsaid, *surplus),
            hmms.heard,
            matched,
            key_frames=key_frames,
            generic_model=face.tracker.template is None,
        )
        examples = example_takes(studied, hmms.alignments, recipe.seed)
        kit = gather_kit([each.take for each in studied], face.tracker) if provenance.generic_model else ()
        model = LipModel(provenance, face, hmms.units, hmms.stay, scorer, (), examples, kit, views)
        held_out = held_out_takes(model, studied, checkers)
        del studied, checkers
        model = tuned(model, held_out) if recipe.sweep else model
        return replace(model, rungs=ladder_rungs(model, held_out, part(progress, 0.96, 1)))


def _matched(match: ClipToMatch, face: FaceModel, sample: Sample, seed: int) -> Match:
    take, clip, rng = sample.clearest, read_frames(match.video), np.random.default_rng(seed)
    conditions = match_conditions(face, clip, match.faces, take.frames(), rng, take.recording.faces)
    return Match(match.video.sha256, conditions)


def _copies(recipe: Recipe, seconds: float) -> int:
    """How many simulated cameras film each take: three for half an hour, and more for less."""
    if recipe.scorer != "network":
        return 0
    wanted = round(3 * recipe.effort * (1800 / seconds) ** 0.3)
    return int(np.clip(wanted, 1, min(6, _HELD_SECONDS * max(recipe.effort, 1) // seconds - 1)))


def _cameras(count: int, matched: Match | None, held_out: bool, rng: np.random.Generator) -> list[Camera]:
    """The ladder's copies of a take teach the networks too, so it needs more only to match a clip."""
    alike = matched.conditions.cameras if matched else ()
    taught = [
        alike[rng.integers(len(alike))] if alike and rng.random() < _MATCHED_SHARE else random_camera(rng)
        for _ in range(count if matched or not held_out else 0)
    ]
    return [*ladder_cameras(rng), *taught] if held_out else taught
