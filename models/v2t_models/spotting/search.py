"""Keyword search: every place where a keyword competes with the filler, and how far to believe it."""

from collections.abc import Iterator, Sequence

import numpy as np

from v2t_models.arrays import Floats, Integers
from v2t_models.confidence.calibration import confidences
from v2t_models.confidence.fit import trust
from v2t_models.language.keywords import Form, Keyword
from v2t_models.lip_model import LipModel
from v2t_models.progress import Progress, counted, unreported
from v2t_models.scored_clip import ScoredClip
from v2t_models.spotting.contest import Contest, term_of
from v2t_models.spotting.peaks import LEAST_LEAD, local_best, separate
from v2t_models.spotting.prior import prior_log_odds
from v2t_models.spotting.ratios import log_ratios, stated_ratio
from v2t_models.spotting.results import DEFAULT_MIN_CONFIDENCE, Found, Hit
from v2t_models.spotting.stretch import Stretch, stretch_of
from v2t_models.validation.rung import Rung


def search(
    model: LipModel,
    clip: ScoredClip,
    keywords: Sequence[Keyword],
    *,
    start: float = 0.0,
    end: float | None = None,
    min_confidence: float = DEFAULT_MIN_CONFIDENCE,
    camera: Rung | None = None,
    progress: Progress = unreported,
) -> Found:
    """A keyword's hits do not depend on the other keywords. A hit is in the stretch if its middle is."""
    stretch = stretch_of(model, clip, start, end, camera)
    coverage, contest = stretch.coverage, Contest(model, stretch.speech.clip.shortfalls)
    hits = [
        hit
        for keyword in counted(() if coverage.reason else keywords, progress)
        for hit in _hits(model, contest, stretch, keyword)
        if hit.confidence >= min_confidence and coverage.start <= (hit.start + hit.end) / 2 < coverage.end
    ]
    return Found(tuple(sorted(hits, key=lambda hit: (-hit.confidence, hit.start))), coverage)


def _hits(model: LipModel, contest: Contest, stretch: Stretch, keyword: Keyword) -> Iterator[Hit]:
    found = (_detections(model, contest, stretch, form) for form in keyword.forms)
    log_odds, ratios, starts, ends = map(np.concatenate, zip(*found, strict=True))
    speech, sure = stretch.speech, confidences(log_odds)
    for place in separate(log_odds, starts, ends):
        first, last = int(starts[place]), int(ends[place])
        kept = stretch.footing.ceiling * trust(float(speech.misfit[first:last].mean()))
        times = speech.clip.timeline.time_of(first), speech.clip.timeline.time_of(last)
        yield Hit(keyword.text, *times, float(f"{kept * sure[place]:.7g}"), stated_ratio(ratios[place], kept))


def _detections(
    model: LipModel, contest: Contest, stretch: Stretch, form: Form
) -> tuple[Floats, Floats, Integers, Integers]:
    """Log odds, log likelihood ratios, and first and last boundaries.

    A phrase is as strong as its weakest word: each in turn is taken out of the filler, which keeps the rest.
    """
    terms, spotting = [term_of(model, word.phones) for word in form], stretch.footing.spotting
    by_filler = {absent: contest.leads(terms, absent) for absent in {term.absent for term in terms}}
    leads = np.array([by_filler[term.absent].lead for term in terms])
    ends, starts = local_best(leads.min(axis=0)), by_filler[terms[0].absent].start
    ends = ends[leads[:, ends].min(axis=0) > LEAST_LEAD]
    ends = ends[stretch.readable(starts[ends], ends)]
    ratios = np.array(
        [log_ratios(spotting, term, lead[ends]) for term, lead in zip(terms, leads, strict=True)]
    )
    log_odds = ratios + [[prior_log_odds(model, word.word)] for word in form]
    weakest = log_odds.argmin(axis=0), np.arange(len(ends))
    return log_odds[weakest], ratios[weakest], starts[ends], ends
