"""The ridge mapping from one view's features to the enrolled view's (Bowden et al. 2012, equation 6).

The features are the mouth's picture, by its principal components, and the AAM's parameters.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import Ridge
from sklearn.metrics import r2_score

from v2t_models.arrays import Floats, Integers
from v2t_models.features.mouth import standardised
from v2t_models.features.normalisation import Normaliser, drift_of
from v2t_models.features.observation import Observation
from v2t_models.features.timeline import PICTURE_STRIDE, RATE, resampled
from v2t_models.features.windows import nearest
from v2t_models.pca import Pca, train_pca

_COMPONENTS = 192
_RIDGE = 0.1
"""The paper's h, for each example."""
_HELD_OUT_EVERY = 5
"""Stretches."""
_MID_GREY, _LEVELS = 128, 30
"""Of a mapped picture, and its grey levels in one standard deviation."""
_LEAST_EXPLAINED = 0.4


class Simultaneous(NamedTuple):
    """One stretch in two views, on one clock."""

    enrolled: Observation
    others: Sequence[Observation]
    """The other view as it was filmed, then through any simulated cameras."""

    @property
    def seconds(self) -> float:
        """That can be read in both."""
        return len(_shared(self.others[0], self.enrolled)[0]) * PICTURE_STRIDE / RATE


@dataclass(frozen=True)
class RidgeMapping:
    source: Pca
    target: Pca
    """Of the standardised pictures of each view."""
    weights: Floats
    """(features, features): the paper's T, transposed."""
    normaliser: Normaliser
    """The enrolled view's."""
    explained: float
    """The share of the movement in the enrolled view's pictures that it predicted, in held-out stretches."""

    @property
    def is_useful(self) -> bool:
        return self.explained >= _LEAST_EXPLAINED

    def __call__(self, seen: Observation) -> Observation:
        """As the enrolled view would have shown it."""
        if not seen.seen_frames:
            return seen
        predicted = _features(seen, self.source) @ self.weights
        components, mapped = np.split(predicted, [len(self.target.modes)], axis=1)
        mouths = (_MID_GREY + _LEVELS * self.target.instance(components)).round().clip(0, 255)
        parameters = resampled(_times(seen), mapped, seen.timeline)
        return replace(
            seen,
            mouths=mouths.astype(np.uint8).reshape(seen.mouths.shape),
            parameters=parameters,
            raw=self.normaliser.mean + self.normaliser.deviation * parameters,
            normaliser=self.normaliser,
        )


def train_mapping(stretches: Sequence[Simultaneous]) -> RidgeMapping:
    """From two stretches or more, each with some `seconds`."""
    source = _components([seen for each in stretches for seen in each.others])
    target = _components([each.enrolled for each in stretches])
    examples = [
        [_examples(seen, each.enrolled, source, target) for seen in each.others] for each in stretches
    ]
    trial = _ridge([each for place, own in enumerate(examples) if place % _HELD_OUT_EVERY for each in own])
    inputs, outputs = _stacked([own[0] for own in examples[::_HELD_OUT_EVERY]])
    truth, predicted = (each[:, : len(target.modes)] for each in (outputs, inputs @ trial))
    explained = float(r2_score(truth, predicted, multioutput="variance_weighted"))
    # Regression shrinks what it is unsure of, and the scorers would take that for lips that hardly move.
    gain = np.float32(1 / np.sqrt(max(explained, _LEAST_EXPLAINED)))
    weights = gain * _ridge([each for own in examples for each in own])
    return RidgeMapping(source, target, weights, stretches[0].enrolled.normaliser, round(explained, 3))


def _components(observations: Sequence[Observation]) -> Pca:
    return train_pca(standardised(np.concatenate([each.mouths for each in observations])), _COMPONENTS)


def _examples(other: Observation, enrolled: Observation, source: Pca, target: Pca) -> tuple[Floats, Floats]:
    """Inputs and outputs."""
    own, partners = _shared(other, enrolled)
    return _features(other, source)[own], _features(enrolled, target)[partners]


def _shared(other: Observation, enrolled: Observation) -> tuple[Integers, Integers]:
    """The places, in each, of the pictures that both show."""
    partners = nearest(_times(enrolled), _times(other))
    both = np.abs(_times(enrolled)[partners] - _times(other)) < PICTURE_STRIDE / RATE / 2
    both &= other.timeline.seen[::PICTURE_STRIDE] & enrolled.timeline.seen[::PICTURE_STRIDE][partners]
    return np.flatnonzero(both), partners[both]


def _times(seen: Observation) -> Floats:
    return seen.timeline.centres[::PICTURE_STRIDE]


def _features(seen: Observation, pictures: Pca) -> Floats:
    """(pictures, features), less their drift, which is the light and the exact pose."""
    components = pictures.parameters(standardised(seen.mouths))
    components -= drift_of(components, RATE / PICTURE_STRIDE)
    return np.hstack([components, seen.parameters[::PICTURE_STRIDE]])


def _stacked(examples: Sequence[tuple[Floats, Floats]]) -> tuple[Floats, Floats]:
    inputs, outputs = zip(*examples, strict=True)
    return np.concatenate(inputs), np.concatenate(outputs)


def _ridge(examples: Sequence[tuple[Floats, Floats]]) -> Floats:
    inputs, outputs = _stacked(examples)
    weights: Floats = Ridge(_RIDGE * len(inputs), fit_intercept=False).fit(inputs, outputs).coef_.T
    return weights
