"""Learning one person's lips: the whole of training, as a list of steps."""

from collections.abc import Sequence
from importlib.metadata import version

from threadpoolctl import threadpool_limits

from v2t_models.enrolment import Take, observe_takes, record_of, sample_views
from v2t_models.errors import InputError
from v2t_models.features.aam import Aam, train_aam
from v2t_models.features.normalisation import train_normaliser
from v2t_models.language.lexicon import Pronunciations, lexicon_for
from v2t_models.lip_model import LipModel, Provenance
from v2t_models.progress import Progress, part, unreported
from v2t_models.recipe import Recipe
from v2t_models.recognition.schedule import Sentence, train_hmms
from v2t_models.tracking.key_frames import choose_key_frames
from v2t_models.tracking.tracker import Tracker, track, train_tracker

__all__ = ["Take", "train"]


def train(
    takes: Sequence[Take],
    recipe: Recipe,
    pronunciations: Pronunciations | None = None,
    progress: Progress = unreported,
) -> LipModel:
    """The same takes and recipe give the same model on one machine."""
    if not takes:
        raise InputError("no_usable_enrolment", "There is no enrolment to learn from.")
    lexicon = lexicon_for((word for take in takes for word in take.words), pronunciations)
    # The matrices are small, so threads are spent on whole takes and flocks instead.
    with threadpool_limits(1):
        tracker, aam = _learn_face(takes, recipe.seed, part(progress, 0, 0.25))
        observed, left_out = observe_takes(takes, tracker, aam, lexicon, part(progress, 0.25, 0.8))
        normaliser = train_normaliser([seen.parameters for _, seen in observed])
        sentences = [
            Sentence(take.words, normaliser(seen.parameters), seen.timeline.seen) for take, seen in observed
        ]
        hilda, hmms = train_hmms(sentences, lexicon, recipe, part(progress, 0.8, 1))
    supplied = {word: list(said) for word, said in (pronunciations or {}).items()}
    used = tuple(record_of(*each) for each in observed)
    provenance = Provenance(version("forensic-v2t"), recipe, supplied, used, tuple(left_out))
    return LipModel(provenance, tracker, aam, normaliser, hilda, hmms)


def _learn_face(takes: Sequence[Take], seed: int, progress: Progress) -> tuple[Tracker, Aam]:
    views = sample_views(takes, part(progress, 0, 0.5))
    tracker = train_tracker(choose_key_frames(views, seed), seed, part(progress, 0.5, 1))
    # The AAM learns from the tracker's own landmarks, since those are what it will be given.
    return tracker, train_aam([track(tracker, view.picture, view.shape).view for view in views])
