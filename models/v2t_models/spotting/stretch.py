"""The part of a clip that a search or comparison covers, and how much of it can be read."""

from dataclasses import dataclass, replace

import numpy as np

from v2t_models.arrays import Flags, Integers
from v2t_models.confidence.fit import trust
from v2t_models.confidence.speech import Speech, speech_of, why_unread
from v2t_models.errors import InputError
from v2t_models.lip_model import LipModel
from v2t_models.scored_clip import ScoredClip
from v2t_models.spotting.results import Coverage
from v2t_models.validation.footing import Footing, footing_of
from v2t_models.validation.rung import Rung

_CONTEXT = 3.0
"""Seconds on either side, so that words at the edges are judged as they are in the whole clip."""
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


def stretch_of(
    model: LipModel, clip: ScoredClip, start: float, end: float | None, camera: Rung | None
) -> Stretch:
    duration = clip.timeline.duration
    end = duration if end is None else min(end, duration)
    if not 0 <= start < end:
        raise InputError("bad_range", f"There is nothing from {start:g} s on. The clip lasts {duration:g} s.")
    footing = footing_of(model.rungs, clip.conditions, camera)
    speech = speech_of(clip.part(start - _CONTEXT, end + _CONTEXT), model.filler, footing.usual)
    gaps = tuple(
        replace(gap, start=max(gap.start, start), end=min(gap.end, end))
        for gap in speech.gaps
        if gap.start < end and start < gap.end
    )
    frames = speech.clip.timeline.frames_between(start, end)
    lost, reason = sum(gap.end - gap.start for gap in gaps), None
    # With no speech that the model knows, the rest is no evidence that it can read this footage.
    if not (speech.path.speaking & speech.readable)[frames].any():
        lost, reason = end - start, why_unread(gaps, end - start)
    searched = round(max(end - start - lost, 0), 3)
    unreadable = round(end - start - searched, 3)
    basis, misses = (None, None) if reason else (footing.basis(), _miss_rate(footing))
    return Stretch(
        speech,
        footing,
        Coverage(start, end, searched, unreadable, gaps, reason, clip.conditions, basis, misses),
    )


def _miss_rate(footing: Footing) -> float | None:
    if footing.doubt or any(rung.row.keyword_miss_rate is None for _, rung in footing.shares):
        return None
    return round(footing.mean(lambda rung: rung.row.keyword_miss_rate or 0), 4)
