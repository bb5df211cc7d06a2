"""Disputed words: how much better each phrase explains a stretch than the others, and than all else."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from v2t_models.confidence.fit import trust
from v2t_models.confidence.speech import why_unread
from v2t_models.decoding.filler import WORD_COST
from v2t_models.language.keywords import Keyword, same_visemes
from v2t_models.lip_model import LipModel
from v2t_models.scored_clip import ScoredClip
from v2t_models.spotting.contest import Absent, Contest, Term, term_of
from v2t_models.spotting.ratios import stated_ratio
from v2t_models.spotting.results import Candidate, Comparison, Ratio
from v2t_models.spotting.stretch import Stretch, stretch_of
from v2t_models.spotting.verdict import verdict
from v2t_models.validation.rung import Rung

_SLACK = 0.15
"""Seconds by which a phrase may overrun the stretch, since lips move before and after a word."""


@dataclass(frozen=True)
class _Placed:
    """A phrase where it fits best."""

    phrase: Keyword
    terms: list[Term]
    score: float
    """Of the whole path, with nothing paid for the phrase's own words: it is a hypothesis, not a guess."""
    start: int
    end: int


def compare(
    model: LipModel,
    clip: ScoredClip,
    phrases: Sequence[Keyword],
    *,
    start: float = 0.0,
    end: float | None = None,
    camera: Rung | None = None,
) -> Comparison:
    """Each hypothesis is that its phrase was said somewhere in the stretch, with any speech around it."""
    stretch = stretch_of(model, clip, start, end, camera)
    coverage, speech = stretch.coverage, stretch.speech
    if cause := _unreadable(stretch):
        return Comparison("unreadable", cause, None, (), (), coverage)
    contest = Contest(model, speech.clip.shortfalls)
    allowed = speech.clip.timeline.frames_between(coverage.start - _SLACK, coverage.end + _SLACK)
    placed = sorted(
        (_placed(model, contest, phrase, allowed) for phrase in phrases), key=lambda each: -each.score
    )
    best, spotting = placed[0], stretch.footing.spotting
    if best.score == -math.inf:
        return Comparison(
            "unreadable", "The stretch is too short to hold any of the phrases.", None, (), (), coverage
        )
    if not speech.readable[best.start : best.end].all():
        cause = "Part of the likeliest phrase falls where the mouth cannot be read."
        return Comparison("unreadable", cause, None, (), (), coverage)

    calibration = (
        spotting.enrolled
        if all(term.enrolled for each in placed for term in each.terms)
        else spotting.spelled
    )
    slope, trusted = (
        calibration.weights[0],
        stretch.footing.ceiling * trust(float(speech.misfit[best.start : best.end].mean())),
    )
    neither = _neither(contest, placed, allowed) - WORD_COST * len(best.terms)
    time_of = speech.clip.timeline.time_of
    candidates = tuple(
        Candidate(
            each.phrase.text,
            time_of(each.start),
            time_of(each.end),
            stated_ratio(slope * (each.score - neither), trusted),
        )
        for each in placed
    )
    ratios = tuple(_ratio(first, second, slope, trusted) for first, second in combinations(placed, 2))
    return verdict(candidates, ratios, coverage)


def _unreadable(stretch: Stretch) -> str:
    """A phrase that was said where the mouth is hidden would lose to one that fits what is seen."""
    coverage, speech = stretch.coverage, stretch.speech
    frames = speech.clip.timeline.frames_between(coverage.start, coverage.end)
    spoken = (speech.path.speaking & speech.readable)[frames].any()
    if spoken and coverage.seconds_unreadable <= _SLACK:
        return ""
    if spoken and not coverage.reason:
        return (
            f"{coverage.seconds_unreadable:g} s of the stretch cannot be read. Choose one without its gaps."
        )
    return (coverage.reason or why_unread(coverage.gaps, coverage.end - coverage.start)).detail


def _placed(model: LipModel, contest: Contest, phrase: Keyword, allowed: slice) -> _Placed:
    def best(terms: list[Term]) -> _Placed:
        leads = contest.leads(terms, frozenset(), allowed)
        end = int(leads.lead.argmax())
        score = leads.lead[end] + contest.total(frozenset()) - WORD_COST * len(terms)
        start, end = (int(leads.start[end]), end) if np.isfinite(score) else (allowed.start, allowed.stop)
        return _Placed(phrase, terms, float(score), start, end)

    forms = ([term_of(model, word.phones) for word in form] for form in phrase.forms)
    return max(map(best, forms), key=lambda each: each.score)


def _neither(contest: Contest, placed: Sequence[_Placed], allowed: slice) -> float:
    """The filler without the weakest word of each phrase, so that it cannot spell any of them.

    Only what that loses inside the stretch counts, since the same word may be said just outside it.
    """

    def loss(absent: Absent, terms: list[Term]) -> float:
        return float(contest.leads(terms, absent, allowed).lead.max())

    weakest = [
        min((term.absent for term in each.terms), key=lambda it: loss(it, each.terms)) for each in placed
    ]
    best = placed[0]
    return best.score + WORD_COST * len(best.terms) - loss(frozenset().union(*weakest), best.terms)


def _ratio(first: _Placed, second: _Placed, slope: float, trusted: float) -> Ratio:
    lead = 0.0 if first.score == second.score else first.score - second.score
    alike = same_visemes(first.phrase, second.phrase)
    return Ratio(first.phrase.text, second.phrase.text, stated_ratio(slope * lead, trusted), alike)
