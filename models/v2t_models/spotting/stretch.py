"""The part of a clip that a search or comparison covers, and how much of it can be read."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from v2t_models.arrays import Flags, Integers
from v2t_models.confidence.calibration import Logistic, mixed
from v2t_models.confidence.fit import trust
from v2t_models.confidence.speech import Speech, speech_of
from v2t_models.gaps import gaps_between
from v2t_models.lip_model import LipModel
from v2t_models.passages import CONTEXT
from v2t_models.scored_clip import ScoredClip
from v2t_models.spotting.coverage import searched, unsearched
from v2t_models.spotting.results import Coverage, Method
from v2t_models.validation.boosted_trial import FEWEST_SAYINGS, UNMEASURED, boosted_trial
from v2t_models.validation.footing import Footing, footing_of
from v2t_models.validation.rung import Rung

_LEAST_READABLE = 0.75
"""The share of a word's frames."""
_UNTRIED = (
    f"The classifiers could be tried on fewer than {FEWEST_SAYINGS} known words. Use the method 'hmm', or "
    "enrol or score more footage in which the same words recur."
)


@dataclass(frozen=True)
class Stretch:
    speech: Speech
    """Of the stretch and its context."""
    footing: Footing
    coverage: Coverage
    boosting: Logistic | None = None
    """The calibration of a method that uses the classifiers."""

    def trusted(self, start: int, end: int) -> float:
        """The share of its confidence that is left to a finding in these frames."""
        return self.footing.ceiling * trust(float(self.speech.misfit[start:end].mean()))

    def readable(self, edges: Integers) -> Flags:
        """For (words + 1, placings) boundaries: whether enough of every word can be read."""
        readable = np.diff(self._readable_before[edges], axis=0)
        enough: Flags = np.all(readable >= _LEAST_READABLE * np.diff(edges, axis=0), axis=0)
        return enough

    @cached_property
    def _readable_before(self) -> Integers:
        return np.append(0, np.cumsum(self.speech.readable))


def stretch_of(
    model: LipModel, clip: ScoredClip, start: float, end: float, camera: Rung | None, method: Method = "hmm"
) -> Stretch:
    """The time range must reach into the clip."""
    start, end = max(start, clip.timeline.start), min(end, clip.timeline.end)
    footing = footing_of(model.rungs, clip.conditions, camera)
    speech = speech_of(clip.between(start - CONTEXT, end + CONTEXT), model.filler, footing.usual)
    gaps, frames = gaps_between(speech.gaps, start, end), speech.clip.timeline.frames_between(start, end)
    if not (speech.path.speaking & speech.readable)[frames].any():
        return Stretch(speech, footing, unsearched(start, end, gaps, clip.conditions))
    footing, boosting, miss_rate = _validated(model, footing, method)
    miss_rate = None if footing.doubt or miss_rate is None else round(miss_rate, 4)
    coverage = searched(start, end, gaps, clip.conditions, footing.basis(), miss_rate)
    return Stretch(speech, footing, coverage, boosting)


def _validated(
    model: LipModel, footing: Footing, method: Method
) -> tuple[Footing, Logistic | None, float | None]:
    """The footing as it holds for the method, the classifiers' calibration, and the miss rate."""
    if method == "hmm":
        measured = all(rung.row.keyword_miss_rate is not None for _, rung in footing.shares)
        return footing, None, footing.mean(lambda rung: rung.row.keyword_miss_rate or 0) if measured else None
    trials = ((share, boosted_trial(model, rung, method)) for share, rung in footing.shares)
    tried = [(share, trial) for share, trial in trials if trial]
    if not tried or len(tried) < len(footing.shares):
        return replace(footing, doubt=footing.doubt or _UNTRIED), UNMEASURED[method], None
    calibration = mixed((share, trial.calibration) for share, trial in tried)
    return footing, calibration, sum(share * trial.miss_rate for share, trial in tried)
