"""A clip decoded beside the filler: the words that stand, the evidence for each, and what is unknown."""

from dataclasses import dataclass
from itertools import compress

import numpy as np
from scipy.special import logit

from v2t_models.arrays import Floats
from v2t_models.confidence.fit import MOST_MISFIT, UsualFit
from v2t_models.confidence.speech import Speech, as_gaps
from v2t_models.confidence.timed_lattices import PAUSE, UNSEEN, lattice_between, word_lattice
from v2t_models.confidence.words import words_of_arcs
from v2t_models.decoding.filler import WORD_COST
from v2t_models.decoding.lattice import Lattice, best_path
from v2t_models.decoding.network import UNKNOWN, Network
from v2t_models.decoding.open_set import decode_clip
from v2t_models.features.timeline import RATE
from v2t_models.gaps import gaps_between
from v2t_models.results import Gap, Measurement, TimedLattice, Word

MOST_FILLER_LEAD = 7.0
"""Scaled log likelihood. A word that the filler beats by more is not what was said."""
_SUREST_POSTERIOR = 0.9995


@dataclass(frozen=True)
class Hypothesis:
    words: list[Word]
    """Their confidences are the lattice's posteriors."""
    evidence: Floats
    """(words, 2): the posterior's log odds, and the filler's lead."""
    misfits: Floats
    gaps: tuple[Gap, ...]
    """All that was not read, in order."""
    lattice: Lattice
    timed_lattice: TimedLattice

    def between(self, start: float, end: float) -> "Hypothesis":
        """What it says of a time range. `lattice` stays whole."""
        inside = np.array([start <= (word.start + word.end) / 2 < end for word in self.words], bool)
        return Hypothesis(
            list(compress(self.words, inside)),
            self.evidence[inside],
            self.misfits[inside],
            gaps_between(self.gaps, start, end),
            self.lattice,
            lattice_between(self.timed_lattice, start, end),
        )


def hypothesis_of(speech: Speech, network: Network, usual: UsualFit) -> Hypothesis:
    clip, free = speech.clip, speech.path
    lattice = decode_clip(network, clip, free)
    timed = word_lattice(lattice, network, clip.timeline)
    path = [arc for arc in best_path(lattice).tolist() if timed.arcs[arc].label not in (PAUSE, UNSEEN)]
    spans = [slice(*lattice.frames[[lattice.sources[arc], lattice.targets[arc]]]) for arc in path]
    known = np.array([timed.arcs[arc].label != UNKNOWN[0] for arc in path], bool)
    new = np.array([timed.arcs[arc].label in network.new_words for arc in path], bool)
    scores = clip.scale * lattice.visual[path]

    misfits = _misfits(speech, usual, spans, np.where(known & ~new, scores, np.nan))
    leads = np.array([free.scores[span].sum() for span in spans]) - scores - WORD_COST * known

    readable = speech.readable
    unfit = np.array([readable[span].mean() < 0.5 for span in spans], bool)
    stands = known & ~unfit & (misfits <= MOST_MISFIT) & (leads <= MOST_FILLER_LEAD)
    spoken = known | np.array([free.speaking[span].any() for span in spans], bool)
    unknown = [
        (spans[place], _cause(misfits[place], leads[place], bool(known[place]), spans[place]))
        for place in np.flatnonzero(spoken & ~stands & ~unfit).tolist()
    ]
    words = words_of_arcs([timed.arcs[path[place]] for place in np.flatnonzero(stands).tolist()], timed)
    posteriors = np.clip([word.confidence for word in words], 1 - _SUREST_POSTERIOR, _SUREST_POSTERIOR)
    gaps = speech.gaps + as_gaps("unknown_speech", unknown, clip.timeline, ~speech.unfit)
    evidence = np.column_stack([logit(posteriors), leads[stands]])
    return Hypothesis(
        words, evidence, misfits[stands], tuple(sorted(gaps, key=lambda gap: gap.start)), lattice, timed
    )


def _misfits(speech: Speech, usual: UsualFit, spans: list[slice], scores: Floats) -> Floats:
    """Around each span. Where a score is NaN the filler's stands in: a new word never fits as well."""
    visual, speaking = speech.path.visual.copy(), np.zeros_like(speech.path.speaking)
    for span, score in zip(spans, scores, strict=True):
        speaking[span] = speech.path.speaking[span] | ~np.isnan(score)
        if not np.isnan(score):
            visual[span] = score / (span.stop - span.start)
    around = usual.misfit(speech.clip, visual, speaking)
    return np.array([around[span].mean() for span in spans])


def _cause(misfit: float, lead: float, is_word: bool, span: slice) -> Measurement:
    if not is_word:
        return Measurement("seconds_of_filler", round(float(span.stop - span.start) / RATE, 2), 0)
    if misfit > MOST_MISFIT:
        return Measurement("speech_misfit", round(float(misfit), 2), MOST_MISFIT)
    return Measurement("filler_lead", round(float(lead), 2), MOST_FILLER_LEAD)
