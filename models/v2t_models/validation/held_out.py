"""Scoring each held-out take, on every rung of the ladder, with a scorer that was not fitted to it."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from v2t_models.arrays import Floats, Integers
from v2t_models.enrolment import Filmed, Studied
from v2t_models.features.aam import Aam
from v2t_models.language.lexicon import Lexicon
from v2t_models.limits import MIN_WORDS
from v2t_models.lip_model import LipModel
from v2t_models.parallel import mapped
from v2t_models.progress import Progress
from v2t_models.recipe import Recipe
from v2t_models.recogniser import train_recogniser
from v2t_models.recognition.mixture_scorer import MixtureScorer
from v2t_models.recognition.units import Units
from v2t_models.scored_clip import scored_clip
from v2t_models.validation.folds import KEPT
from v2t_models.validation.ladder import RUNGS
from v2t_models.validation.measuring import measured_rung
from v2t_models.validation.rung import KnownTake, Rung

Checker = Callable[[Filmed], Floats]
"""Gives the (frames, states) scores of a take in its fold."""


def mixture_checkers(
    studied: Sequence[Studied], units: Units, aam: Aam, lexicon: Lexicon, recipe: Recipe, progress: Progress
) -> list[Checker]:
    def without(fold: int) -> Checker:
        kept = [each.measured for each in studied if each.fold != fold]
        hmms = train_recogniser([kept], aam, lexicon, recipe)
        return partial(_mixture_scores, hmms.scorer, units.origins(hmms.units))

    return mapped(without, range(max(each.fold for each in studied) + 1), progress)


def _mixture_scores(scorer: MixtureScorer, columns: Integers, filmed: Filmed) -> Floats:
    return scorer.scores(filmed.measurements)[:, columns]


def held_out_takes(
    model: LipModel, studied: Sequence[Studied], checkers: Sequence[Checker]
) -> dict[str, list[KnownTake]]:
    """By rung, for the rungs that hold enough words."""
    columns = [_columns(model.units, studied, fold) for fold in range(len(checkers))]

    def scored(take: Studied) -> dict[str, KnownTake]:
        known = {}
        for rung, filmed in take.rungs.items():
            scores = checkers[take.fold](filmed)[:, columns[take.fold]]
            scale, timeline = model.scorer.visual_scale, take.sentence.timeline
            clip = scored_clip([scores], model.units.states, scale, timeline, filmed.conditions)
            known[RUNGS[rung]] = KnownTake(take.record.words, clip.with_track(filmed.parameters), take.fold)
        return known

    takes = mapped(scored, [each for each in studied if each.fold != KEPT])
    rungs = {name: [known[name] for known in takes if name in known] for name in RUNGS}
    return {
        name: known for name, known in rungs.items() if sum(len(each.words) for each in known) >= MIN_WORDS
    }


def _columns(units: Units, studied: Sequence[Studied], fold: int) -> Integers:
    """A word that is only in the fold was never taught, so its phones stand in for its own units."""
    taught = {word for each in studied if each.fold != fold for word in each.record.words}
    columns = np.arange(units.states)
    for word, said in units.words:
        if word not in taught:
            columns[units.spell(word, said)] = units.spell("", said)
    return columns


def ladder_rungs(model: LipModel, takes: dict[str, list[KnownTake]], progress: Progress) -> tuple[Rung, ...]:
    def measured(name: str) -> Rung:
        return measured_rung(model, takes[name], None, name, name != RUNGS[0])

    rungs = mapped(measured, list(takes), progress)
    progress(1)
    return tuple(rungs)
