"""Embedded re-estimation and forced alignment: training from sentences whose timings are not known."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from v2t_models.arrays import Flags, Floats, Integers
from v2t_models.recognition import mixtures as gaussians
from v2t_models.recognition.composite import Alignment, Composite
from v2t_models.recognition.mixtures import Mixtures
from v2t_models.recognition.trellis import forward_backward
from v2t_models.recognition.units import SILENCE_STATES, Units

_SCORE_SCALE = 0.3
"""Neighbouring frames are far from independent. Unscaled, the first poor alignment would never be left."""
_USUAL_DIMENSIONS = 60
"""Nor are dimensions independent, so with more than these the scale falls in proportion."""
_FIRST_STAY, _FIRST_SILENT_STAY = 0.5, 0.9
_STAY_RANGE = 0.05, 0.99


@dataclass(frozen=True)
class Hmms:
    units: Units
    stay: Floats
    """(states,): the probability of staying for another frame."""
    mixtures: Mixtures
    frames: Floats
    """(states,): how many frames trained each."""


@dataclass(frozen=True)
class Example:
    features: Floats
    """(frames, dimensions)."""
    seen: Flags
    """(frames,): False in gaps, which neither guide the alignment nor train anything."""
    composite: Composite


def flat_start(units: Units, examples: Sequence[Example]) -> Hmms:
    stay = np.full(units.states, _FIRST_STAY)
    stay[SILENCE_STATES] = _FIRST_SILENT_STAY
    frames = np.concatenate([example.features[example.seen] for example in examples])
    return Hmms(units, stay, gaussians.flat_start(units.states, frames), np.zeros(units.states))


def spread(hmms: Hmms, components: int) -> Hmms:
    """A flat start's Gaussians as mixtures. They are moved a little apart, or they would stay the same."""
    return replace(hmms, mixtures=gaussians.split(hmms.mixtures, np.full(len(hmms.stay), np.inf), components))


def reestimated(hmms: Hmms, examples: Sequence[Example]) -> Hmms:
    """One pass of Baum-Welch."""
    statistics = gaussians.empty_statistics(hmms.mixtures)
    loops, departures = np.zeros((2, hmms.units.states))
    for example in examples:
        composite = example.composite
        columns, scores = _scores(hmms, example)
        occupancy = forward_backward(composite.topology(hmms.stay, columns), scores)
        weights = occupancy.nodes * example.seen[:, None]
        gaussians.accumulate(
            statistics, hmms.mixtures, example.features, weights, composite.states, hmms.units.parents
        )
        states = composite.states[composite.sources]
        np.add.at(departures, states, occupancy.arcs)
        np.add.at(loops, states, occupancy.arcs * (composite.sources == composite.targets))
    stay = ((loops + 2 * hmms.stay) / (departures + 2)).clip(*_STAY_RANGE)
    return Hmms(
        hmms.units, stay, gaussians.updated(hmms.mixtures, statistics), statistics[..., 0].sum(axis=1)
    )


def force_align(hmms: Hmms, example: Example) -> Alignment:
    return example.composite.align(hmms.stay, *_scores(hmms, example))


def from_alignments(hmms: Hmms, examples: Sequence[Example], alignments: Sequence[Alignment]) -> Hmms:
    """Single Gaussians in the examples' features, from alignments that were made in other features."""
    mixtures = flat_start(hmms.units, examples).mixtures
    statistics = gaussians.empty_statistics(mixtures)
    for example, alignment in zip(examples, alignments, strict=True):
        states = np.unique(alignment.states)
        weights = ((alignment.states[:, None] == states) & example.seen[:, None]).astype(np.float32)
        gaussians.accumulate(statistics, mixtures, example.features, weights, states, hmms.units.parents)
    return Hmms(
        hmms.units, hmms.stay, gaussians.updated(mixtures, statistics), statistics[..., 0].sum(axis=1)
    )


def cloned(hmms: Hmms, units: Units) -> Hmms:
    """Each of `units` starts as a copy of the nearest unit that `hmms` has."""
    origins = units.origins(hmms.units)
    old = hmms.mixtures
    mixtures = Mixtures(old.weights[origins], old.means[origins], old.variances[origins])
    return Hmms(units, hmms.stay[origins], mixtures, hmms.frames[origins])


def split(hmms: Hmms, components: int) -> Hmms:
    return replace(hmms, mixtures=gaussians.split(hmms.mixtures, hmms.frames, components))


def _scores(hmms: Hmms, example: Example) -> tuple[Integers, Floats]:
    """Each node's column, and the scores of only the states that the example uses."""
    states, columns = np.unique(example.composite.states, return_inverse=True)
    scale = _SCORE_SCALE * min(_USUAL_DIMENSIONS / example.features.shape[1], 1)
    scores = hmms.mixtures.scores(example.features, states) * np.float32(scale) * example.seen[:, None]
    return columns, scores
