"""Checking an enrolment: training's first steps, with a glance at each take in place of tracking it."""

from collections.abc import Sequence
from dataclasses import astuple, replace
from itertools import compress
from math import fsum

import numpy as np

from v2t_models.checking.advice import advice_on
from v2t_models.checking.consistency import unlike_the_rest
from v2t_models.checking.glance import Glance, check_pose, glance_at, usual_facing
from v2t_models.checking.results import Amount, Discrepancy, EnrolmentCheck, RecordingCheck
from v2t_models.checking.words import guessed_lexicon, unknown_words
from v2t_models.errors import InputError
from v2t_models.features.timeline import RATE
from v2t_models.language.lexicon import Lexicon, Pronunciations
from v2t_models.language.script import subject_words
from v2t_models.limits import MIN_WORDS
from v2t_models.parallel import mapped
from v2t_models.progress import Progress, part, unreported
from v2t_models.recognition.composite import check_fits
from v2t_models.results import LeftOut
from v2t_models.segmentation.cutting import cutting_share, takes_of
from v2t_models.segmentation.selection import selected
from v2t_models.segmentation.takes import Recording, Take, merged
from v2t_models.validation.folds import KEPT, choose_folds
from v2t_models.validation.summary import scarce_visemes, viseme_counts

_PACE = 0.15
"""The time of a glance at a take, over that of cutting it by its sound."""
_LOOKS_DIFFERENT = (
    "The face looks different from most of the enrolment: check it. Another person, a new angle or a change "
    "of appearance can each cause that."
)


def check_enrolment(
    recordings: Sequence[Recording],
    pronunciations: Pronunciations | None = None,
    progress: Progress = unreported,
) -> EnrolmentCheck:
    """Faults of the footage and its words are findings. Only `bad_pronunciation` is raised."""
    cutting = cutting_share(recordings, _PACE)
    takes, uncut = takes_of(recordings, pronunciations, part(progress, 0, cutting))
    takes, surplus = selected(takes)
    lexicon = guessed_lexicon(takes, pronunciations)
    unknown = unknown_words(recordings, takes, pronunciations)
    usable, glances, faults = _sifted(takes, lexicon, part(progress, cutting, 1))
    unreadable = merged((take.left_out(error.code, error.detail) for take, error in faults), usable)
    rows = tuple(_row(recording, usable) for recording in recordings)
    check = EnrolmentCheck(
        bool(usable) and not any(word.stops_training for word in unknown),
        _sum([row.total for row in rows]),
        _sum([row.usable for row in rows]),
        rows,
        (*uncut, *unreadable, *surplus),
        unknown,
        scarce_visemes(viseme_counts((word for take in usable for word in take.words), lexicon)),
        _other_people(usable, glances, faults),
    )
    progress(1)
    return replace(check, advice=tuple(advice_on(check, _enough_to_validate(usable))))


def _sifted(
    takes: Sequence[Take], lexicon: Lexicon, progress: Progress
) -> tuple[list[Take], list[Glance], list[tuple[Take, InputError]]]:
    """The takes that training would use, a glance at each, and the others with their faults."""
    found = mapped(_attempt, takes, progress)
    facing = usual_facing([each for each in found if isinstance(each, Glance)])
    usable, glances, faults = [], [], []
    for take, glance in zip(takes, found, strict=True):
        try:
            if isinstance(glance, InputError):
                raise glance
            check_pose(glance, facing)
            check_fits(take.words, lexicon, round(RATE * take.seconds))
        except InputError as error:
            faults.append((take, error))
        else:
            usable.append(take)
            glances.append(glance)
    return usable, glances, faults


def _attempt(take: Take) -> Glance | InputError:
    try:
        return glance_at(take)
    except InputError as error:
        return InputError(error.code, error.detail)  # Its traceback would keep frames of video alive.


def _other_people(
    usable: Sequence[Take], glances: Sequence[Glance], faults: Sequence[tuple[Take, InputError]]
) -> tuple[Discrepancy, ...]:
    crowds = [(take, error.detail) for take, error in faults if error.code == "face_not_chosen"]
    crowds += [(take, glance.crowd) for take, glance in zip(usable, glances, strict=True) if glance.crowd]
    unlike = unlike_the_rest([glance.views for glance in glances])
    found = [_stretch(take, "face_not_chosen", detail) for take, detail in crowds]
    found += merged(
        (_stretch(take, "looks_different", _LOOKS_DIFFERENT) for take in compress(usable, unlike)),
        list(compress(usable, ~unlike)),
    )
    return tuple(Discrepancy(*astuple(each)) for each in found)


def _stretch(take: Take, code: str, detail: str) -> LeftOut:
    """Only so that neighbours can be `merged`."""
    return LeftOut(take.name, code, detail, round(take.start, 2), round(take.end, 2))


def _row(recording: Recording, usable: Sequence[Take]) -> RecordingCheck:
    total = Amount(recording.seconds / 60, len(subject_words(recording.script)))
    own = [_amount(take) for take in usable if take.recording is recording]
    return RecordingCheck(recording.name, total, _sum(own))


def _amount(take: Take) -> Amount:
    return Amount((take.seconds - sum(each.end - each.start for each in take.doubts)) / 60, len(take.words))


def _sum(amounts: Sequence[Amount]) -> Amount:
    return Amount(fsum(each.minutes for each in amounts), sum(each.words for each in amounts))


def _enough_to_validate(usable: Sequence[Take]) -> bool:
    if not usable:
        return False
    whole, seconds = np.array([not take.doubts for take in usable]), sum(take.seconds for take in usable)
    held_out = compress(usable, choose_folds(whole, seconds, 0) != KEPT)
    return sum(len(take.words) for take in held_out) >= MIN_WORDS
