"""The part of a clip that a search or comparison covers, and how much of it can be read."""

from dataclasses import dataclass

import numpy as np

from v2t_models.arrays import Flags, Integers
from v2t_models.confidence.fit import trust
from v2t_models.confidence.speech import Speech, speech_of
from v2t_models.gaps import gaps_between
from v2t_models.lip_model import LipModel
from v2t_models.passages import CONTEXT
from v2t_models.scored_clip import ScoredClip
from v2t_models.spotting.coverage import searched, unsearched
from v2t_models.spotting.results import Coverage
from v2t_models.validation.footing import Footing, footing_of
from v2t_models.validation.rung import Rung

_LEAST_READABLE = 0.75
"""The share of a word's frames."""


@dataclass(frozen=True)
class Stretch:
    speech: Speech
    """Of the stretch and its context."""
    footing: Footing
    coverage: Coverage

    def trusted(self, start: int, end: int) -> float:
        """The share of its confidence that is left to a finding in these frames."""
        return self.footing.ceiling * trust(float(self.speech.misfit[start:end].mean()))

    def readable(self, edges: Integers) -> Flags:
        """For (words + 1, placings) boundaries: whether enough of every word can be read."""
        counts = np.append(0, np.cumsum(self.speech.readable))
        enough: Flags = np.all(
            np.diff(counts[edges], axis=0) >= _LEAST_READABLE * np.diff(edges, axis=0), axis=0
        )
        return enough


def stretch_of(model: LipModel, clip: ScoredClip, start: float, end: float, camera: Rung | None) -> Stretch:
    """The time range must reach into the clip."""
    start, end = max(start, clip.timeline.start), min(end, clip.timeline.end)
    footing = footing_of(model.rungs, clip.conditions, camera)
    speech = speech_of(clip.between(start - CONTEXT, end + CONTEXT), model.filler, footing.usual)
    gaps, frames = gaps_between(speech.gaps, start, end), speech.clip.timeline.frames_between(start, end)
    if not (speech.path.speaking & speech.readable)[frames].any():
        return Stretch(speech, footing, unsearched(start, end, gaps, clip.conditions))
    coverage = searched(start, end, gaps, clip.conditions, footing.basis(), _miss_rate(footing))
    return Stretch(speech, footing, coverage)


def _miss_rate(footing: Footing) -> float | None:
    if footing.doubt or any(rung.row.keyword_miss_rate is None for _, rung in footing.shares):
        return None
    return round(footing.mean(lambda rung: rung.row.keyword_miss_rate or 0), 4)
