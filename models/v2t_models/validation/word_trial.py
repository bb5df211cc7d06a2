"""Reading takes with known words under one language, for its error rate and its calibration."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from v2t_models.arrays import Flags, Floats
from v2t_models.confidence.calibration import Logistic, fitted
from v2t_models.confidence.fit import UsualFit
from v2t_models.confidence.hypothesis import hypothesis_of
from v2t_models.confidence.speech import speech_of
from v2t_models.evaluation.scoring import Score, rightness, score
from v2t_models.limits import MIN_WORDS
from v2t_models.lip_model import LipModel
from v2t_models.memo import per_model
from v2t_models.networks import Language, network_for
from v2t_models.validation.folds import KEPT
from v2t_models.validation.rung import KnownTake, Rung

UNMEASURED_WORDS = Logistic((0.7, -0.3, 0.0))


@dataclass(frozen=True)
class WordTrial:
    score: Score
    found: list[list[str]]
    evidence: Floats
    """(words found, features)."""
    misfits: Floats
    right: Flags
    calibration: Logistic


@per_model(size=32)
def trial_under(model: LipModel, rung: Rung, language: Language) -> WordTrial | None:
    """Of the takes that the language allows, if they hold enough words."""
    allowed = [take for take in rung.takes if language.allows(take.words)]
    if sum(len(take.words) for take in allowed) < MIN_WORDS:
        return None
    return word_trial(model, allowed, rung.usual, language)


def word_trial(model: LipModel, takes: Sequence[KnownTake], usual: UsualFit, language: Language) -> WordTrial:
    held_out: dict[int, tuple[tuple[str, ...], ...]] = defaultdict(tuple)
    for take in model.rungs[0].takes if model.rungs else takes:
        held_out[take.fold] += (take.words,) * (take.fold != KEPT)
    networks = {fold: network_for(model, language, held_out[fold]) for fold in {take.fold for take in takes}}
    found, evidence, misfits = [], [], []
    for take in takes:
        reading = hypothesis_of(speech_of(take.clip, model.filler, usual), networks[take.fold], usual)
        found.append([word.word for word in reading.words])
        evidence.append(reading.evidence)
        misfits.append(reading.misfits)
    said, features = [take.words for take in takes], np.concatenate(evidence)
    right = np.array([each for pair in zip(said, found, strict=True) for each in rightness(*pair)], bool)
    calibration = fitted(UNMEASURED_WORDS, features, right)
    return WordTrial(score(said, found), found, features, np.concatenate(misfits), right, calibration)
