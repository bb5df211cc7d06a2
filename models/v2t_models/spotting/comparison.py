"""Disputed words: how much better each phrase explains a stretch than the others, and than all else."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from v2t_models.arrays import Integers
from v2t_models.decoding.filler import WORD_COST
from v2t_models.gaps import seconds_of
from v2t_models.language.keywords import Keyword, same_visemes
from v2t_models.lip_model import LipModel
from v2t_models.passages import passages
from v2t_models.scored_clip import ScoredClip
from v2t_models.spotting.contest import Contest, Term, term_of
from v2t_models.spotting.coverage import joined_coverage
from v2t_models.spotting.ratios import log_ratios, stated_ratio
from v2t_models.spotting.results import Candidate, Comparison, Coverage, Ratio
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
    """Its lead, with nothing paid for its own words: it is a hypothesis, not a guess. -inf if too long."""
    edges: Integers
    """(words + 1,)."""
    stretch: Stretch
    """The passage that they are in."""


def compare(
    model: LipModel,
    slices: Iterable[ScoredClip],
    phrases: Sequence[Keyword],
    *,
    start: float = 0.0,
    end: float = math.inf,
    camera: Rung | None = None,
) -> Comparison:
    """Each hypothesis is that its phrase was said somewhere in the stretch, with any speech around it."""
    stretches = (
        stretch_of(model, each, start, end, camera) for each in passages(slices, model.filler, start, end)
    )
    placed, coverage = _best_placed(model, stretches, phrases)
    if cause := _unreadable(coverage):
        return Comparison("unreadable", cause, None, (), (), coverage)
    best, stretch = placed[0], placed[0].stretch
    if best.score == -math.inf or not stretch.readable(best.edges[:, None]).all():
        cause = "The readable part of the stretch is too short to hold the phrases. Choose a longer one."
        return Comparison("unreadable", cause, None, (), (), coverage)
    behind, over_neither = _behind(stretch, placed), _over_neither(model, placed)
    trusted = stretch.trusted(best.edges[0], best.edges[-1])
    candidates = tuple(
        Candidate(
            each.phrase.text,
            each.stretch.speech.clip.timeline.time_of(each.edges[0]),
            each.stretch.speech.clip.timeline.time_of(each.edges[-1]),
            stated_ratio(over_neither - lag, trusted),
        )
        for each, lag in zip(placed, behind, strict=True)
    )
    ratios = tuple(
        Ratio(
            one.phrase.text,
            other.phrase.text,
            stated_ratio(more - less, trusted),
            same_visemes(one.phrase, other.phrase),
        )
        for (one, less), (other, more) in combinations(zip(placed, behind, strict=True), 2)
    )
    return verdict(candidates, ratios, coverage)


def _best_placed(
    model: LipModel, stretches: Iterable[Stretch], phrases: Sequence[Keyword]
) -> tuple[list[_Placed], Coverage]:
    """Likeliest first. Only the passages that hold a phrase's best place so far stay in memory."""
    own_units, coverages = _equally_enrolled(model, phrases), []
    best: dict[int, _Placed] = {}
    for stretch in stretches:
        coverages.append(stretch.coverage)
        contest = Contest(model, stretch.speech.clip.shortfalls)
        for place, phrase in enumerate(() if stretch.coverage.reason else phrases):
            here = _placed(model, contest, stretch, phrase, own_units)
            best[place] = max(best.get(place, here), here, key=lambda each: each.score)
    return sorted(best.values(), key=lambda each: -each.score), joined_coverage(coverages)


def _unreadable(coverage: Coverage) -> str:
    """A phrase that was said where the mouth is hidden would lose to one that fits what is seen."""
    if coverage.reason:
        return coverage.reason.detail
    if (hidden := round(seconds_of(coverage.gaps), 3)) > _SLACK:
        return f"{hidden:g} s of the stretch cannot be read. Choose one without its gaps."
    return ""


def _equally_enrolled(model: LipModel, phrases: Sequence[Keyword]) -> bool:
    """Whether every disputed word has units of its own. If not, none may use them, or those would win."""
    said = [{word.word for form in phrase.forms for word in form} for phrase in phrases]
    shared = set.intersection(*said)
    return all(
        any(
            all(word.word in shared or term_of(model, word.word, word.phones).enrolled for word in form)
            for form in phrase.forms
        )
        for phrase in phrases
    )


def _placed(model: LipModel, contest: Contest, stretch: Stretch, phrase: Keyword, own_units: bool) -> _Placed:
    coverage = stretch.coverage
    allowed = stretch.speech.clip.timeline.frames_between(coverage.start - _SLACK, coverage.end + _SLACK)

    def best(terms: list[Term]) -> _Placed:
        placings = contest.amid_anything(terms, allowed.start)
        end = int(placings.lead[: allowed.stop + 1].argmax())
        score = float(placings.lead[end]) - WORD_COST * len(terms)
        edges = placings.edges[:, end] if score > -math.inf else np.array([allowed.start, allowed.stop])
        return _Placed(phrase, terms, score, edges, stretch)

    forms = ([term_of(model, word.word, word.phones, own_units) for word in form] for form in phrase.forms)
    return max(map(best, forms), key=lambda each: each.score)


def _behind(stretch: Stretch, placed: Sequence[_Placed]) -> list[float]:
    """Each phrase's log likelihood below the best one's. Scores are never taken at over face value."""
    spotting = stretch.footing.spotting
    enrolled = all(term.enrolled for each in placed for term in each.terms)
    slope = min(spotting.of(enrolled).weights[0], 1)
    return [slope * min(placed[0].score - each.score, 1e3) for each in placed]


def _over_neither(model: LipModel, placed: Sequence[_Placed]) -> float:
    """The best phrase's log likelihood ratio to other speech: its weakest word's, without the rivals'.

    A disputed word with its own units is set against the best other word, and the rest against an average.
    """
    best, words = placed[0], [{term.said for term in each.terms} for each in placed]
    rivals = frozenset().union(*set.union(*words) - words[0])
    stretch = best.stretch
    leads = Contest(model, stretch.speech.clip.shortfalls).word_leads(
        best.terms, best.edges[1:, None], rivals
    )
    disputed = np.array(
        [term.enrolled and any(term.said not in each for each in words) for term in best.terms]
    )
    return float((log_ratios(stretch.footing.spotting, best.terms, leads)[:, 0] + WORD_COST * disputed).min())
