"""Validation on the real camera, from footage of it whose words are known."""

from collections.abc import Iterable

from v2t_models.errors import InputError
from v2t_models.language.lexicon import Pronunciations, lexicon_for
from v2t_models.limits import MAX_TAKE_SECONDS, MAX_VALIDATION_SECONDS, MIN_WORDS
from v2t_models.lip_model import LipModel
from v2t_models.networks import language_for
from v2t_models.recognition.composite import check_fits
from v2t_models.refusals import whole_clip_refusal
from v2t_models.scored_clip import ScoredClip
from v2t_models.validation.folds import KEPT
from v2t_models.validation.measuring import measured_rung
from v2t_models.validation.rung import KnownTake, Rung


def score_camera(
    model: LipModel,
    takes: Iterable[tuple[ScoredClip, tuple[str, ...]]],
    pronunciations: Pronunciations | None = None,
) -> Rung:
    """A clip that cannot be read is an error and is not passed over, since that would flatter the camera."""
    supplied = dict(language_for(model, None, pronunciations).pronunciations)
    known: list[KnownTake] = []
    for number, (clip, words) in enumerate(takes, 1):
        try:
            _check(clip, sum(take.clip.timeline.duration for take in known))
            check_fits(words, lexicon_for(words, supplied), len(clip.peaks), model.units.length)
        except InputError as error:
            raise InputError(error.code, f"Clip {number}: {error}") from None
        known.append(KnownTake(words, clip, KEPT))
    if sum(len(take.words) for take in known) < MIN_WORDS:
        raise InputError("too_few_words", f"An error rate needs at least {MIN_WORDS} known words. Add clips.")
    return measured_rung(model, known, pronunciations, "the real camera", simulated=False)


def _check(clip: ScoredClip, earlier_seconds: float) -> None:
    timeline = clip.timeline
    if timeline.duration > MAX_TAKE_SECONDS or earlier_seconds + timeline.duration > MAX_VALIDATION_SECONDS:
        detail = f"A clip may last {MAX_TAKE_SECONDS} s, and all of them {MAX_VALIDATION_SECONDS} s."
        raise InputError("too_long", detail)
    if not timeline.seen.any():
        cause = whole_clip_refusal(timeline.gaps)
        raise InputError(cause.code, f"None of it can be read. {cause.detail}")
