"""Keyword search: every place where a keyword may have been said, and how far to believe it."""

import math
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from v2t_models.arrays import Floats, Integers
from v2t_models.confidence.calibration import confidences
from v2t_models.language.keywords import Keyword
from v2t_models.lip_model import LipModel
from v2t_models.passages import passages
from v2t_models.scored_clip import ScoredClip
from v2t_models.spotting.contest import Term, term_of
from v2t_models.spotting.coverage import joined_coverage
from v2t_models.spotting.methods import left_to_hmm
from v2t_models.spotting.peaks import separate
from v2t_models.spotting.prior import phrase_log_odds
from v2t_models.spotting.ratios import stated_ratio
from v2t_models.spotting.results import DEFAULT_METHOD, DEFAULT_MIN_CONFIDENCE, Found, Hit, Method
from v2t_models.spotting.spotter import Spotter
from v2t_models.spotting.stretch import Stretch, stretch_of
from v2t_models.validation.rung import Rung


def search(
    model: LipModel,
    slices: Iterable[ScoredClip],
    keywords: Sequence[Keyword],
    *,
    start: float = 0.0,
    end: float = math.inf,
    min_confidence: float = DEFAULT_MIN_CONFIDENCE,
    camera: Rung | None = None,
    method: Method = DEFAULT_METHOD,
) -> Found:
    """A keyword's hits do not depend on the other keywords. A hit is in the stretch if its middle is."""
    untaught = left_to_hmm(model, keywords, method)
    forms = [
        (keyword.text, [[term_of(model, word.word, word.phones) for word in form] for form in keyword.forms])
        for keyword in keywords
    ]
    hits, coverages = [], []
    for passage in passages(slices, model.filler, start, end):
        stretch = stretch_of(model, passage, start, end, camera, method)
        spotter = Spotter(model, stretch, method)
        coverages.append(stretch.coverage)
        hits += [
            hit
            for keyword, phrases in (() if stretch.coverage.reason else forms)
            for hit in _hits(spotter, stretch, keyword, phrases, min_confidence)
            if hit.confidence >= min_confidence and start <= (hit.start + hit.end) / 2 < end
        ]
    hits.sort(key=lambda hit: (-hit.confidence, hit.start))
    return Found(tuple(hits), joined_coverage(coverages), method, untaught)


def _hits(
    spotter: Spotter, stretch: Stretch, keyword: str, phrases: Sequence[Sequence[Term]], least: float
) -> Iterator[Hit]:
    found = map(np.concatenate, zip(*(_detections(spotter, terms) for terms in phrases), strict=True))
    log_odds, ratios, starts, ends = found
    timeline, sure = stretch.speech.clip.timeline, confidences(log_odds)
    likely = np.flatnonzero(sure >= least)
    for place in likely[separate(log_odds[likely], starts[likely], ends[likely])].tolist():
        first, last = int(starts[place]), int(ends[place])
        kept = stretch.trusted(first, last)
        times = timeline.time_of(first), timeline.time_of(last)
        yield Hit(keyword, *times, float(f"{kept * sure[place]:.7g}"), stated_ratio(ratios[place], kept))


def _detections(spotter: Spotter, terms: Sequence[Term]) -> tuple[Floats, Floats, Integers, Integers]:
    """Log odds, log likelihood ratios, and first and last boundaries."""
    edges = spotter.edges(terms)
    ratios = spotter.log_ratios(terms, edges[1:])
    log_odds = phrase_log_odds(ratios, [term.prior for term in terms])
    return log_odds, np.minimum(ratios.min(axis=0), ratios.sum(axis=0)), edges[0], edges[-1]
