"""Searching takes with known words for those words, to calibrate searches and to count their errors."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from v2t_models.arrays import Flags, Floats, Integers
from v2t_models.boosting.scanner import Scanner
from v2t_models.confidence.calibration import Logistic, fitted
from v2t_models.evaluation.reliability import cllr
from v2t_models.language.lexicon import Lexicon
from v2t_models.lip_model import LipModel
from v2t_models.recognition.composite import composite_of
from v2t_models.spotting.contest import Contest, Term, term_of
from v2t_models.spotting.peaks import LEAST_LEAD, local_best, separate
from v2t_models.spotting.ratios import features
from v2t_models.validation.rung import UNMEASURED_SPOTTING, KnownTake, Spotting
from v2t_models.validation.sheet import Detections

_MOST_KEYWORDS = 32
_UNHEARD = 0.8
"""A word that is only treated as new has taught its phones. One that really is leads by this much less."""


@dataclass(frozen=True)
class KeywordTrial:
    spotting: Spotting
    detections: dict[str, Detections]
    cllr: float | None
    word_at: Integers


class Searched(NamedTuple):
    """One keyword's detections."""

    term: Term
    leads: Floats
    right: Flags
    on: Integers
    """The place of the spoken word under each one's middle, or -1 in a pause."""
    ends: Integers


def keyword_trial(model: LipModel, takes: Sequence[KnownTake], lexicon: Lexicon) -> KeywordTrial:
    """Each keyword is tried as it is, and again with only its phones, as if it had not been enrolled."""
    said, word_at = np.concatenate([take.words for take in takes]), _word_at(model, takes, lexicon)
    contest = Contest(model, np.concatenate([take.clip.shortfalls for take in takes]))
    own: dict[str, Searched] = {}
    spelled: dict[str, Searched] = {}
    for word in spread_of(said.tolist(), _MOST_KEYWORDS):
        spelled[word] = searched(
            contest, term_of(model, word, lexicon[word], own_units=False), said == word, word_at
        )
        if (term := term_of(model, word, lexicon[word])).enrolled:
            own[word] = searched(contest, term, said == word, word_at)
    unheard = {
        word: each._replace(leads=each.leads - _UNHEARD * each.right) for word, each in spelled.items()
    }
    spotting = Spotting(
        _calibration(own, UNMEASURED_SPOTTING.enrolled),
        _calibration(unheard if own else spelled, UNMEASURED_SPOTTING.spelled),
    )
    detections, pairs = {}, []
    for word, found in (spelled | own).items():
        calibration = spotting.of(found.term.enrolled)
        sure = calibration(features(found.term, found.leads)) + found.term.prior > 0
        detections[word] = Detections(
            int(sum(said == word)), int(sum(sure & found.right)), int(sum(sure & ~found.right))
        )
        leads = np.full(len(said) + 1, LEAST_LEAD)
        np.maximum.at(leads, found.on, found.leads)
        pairs.append((calibration(features(found.term, leads[:-1])), said == word))
    ratios, true = map(np.concatenate, zip(*pairs, strict=True))
    return KeywordTrial(spotting, detections, None if true.all() else round(cllr(ratios, true), 4), word_at)


def spread_of(said: list[str], most: int) -> list[str]:
    """From the commonest words to the rarest, evenly."""
    ranked = [word for word, _ in Counter(said).most_common()]
    places = np.linspace(0, len(ranked) - 1, min(most, len(ranked)))
    return [ranked[place] for place in places.round().astype(int)]


def _word_at(model: LipModel, takes: Sequence[KnownTake], lexicon: Lexicon) -> Integers:
    """(frames,): by forced alignment, each frame's place among all the takes' words, or -1."""
    parts, words = [], 0
    for take in takes:
        composite, part = composite_of(take.words, lexicon, model.units), np.full(len(take.clip.peaks), -1)
        for place, (start, end) in enumerate(
            composite.align(model.stay, composite.states, take.clip.scores()).spans
        ):
            part[start:end] = words + place
        parts.append(part)
        words += len(take.words)
    return np.concatenate(parts, dtype=np.int32)


def searched(finder: Contest | Scanner, term: Term, is_keyword: Flags, word_at: Integers) -> Searched:
    """Only the best detection on a word can be right."""
    placings = finder.alone([term])
    ends, starts = local_best(placings.lead), placings.edges[0]
    ends = ends[separate(placings.lead[ends], starts[ends], ends)]
    on = word_at[(starts[ends] + ends) // 2]
    first = np.isin(np.arange(len(on)), np.unique(on, return_index=True)[1])
    return Searched(term, placings.lead[ends], first & (on >= 0) & is_keyword[on], on, ends)


def _calibration(keywords: dict[str, Searched], start: Logistic) -> Logistic:
    if not keywords:
        return start
    parts = (
        (features(found.term, found.leads), found.right, np.full(len(found.leads), found.term.prior))
        for found in keywords.values()
    )
    return fitted(start, *map(np.concatenate, zip(*parts, strict=True)))
