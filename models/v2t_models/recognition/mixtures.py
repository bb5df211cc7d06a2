"""A mixture of diagonal Gaussians for each state, trained in three steps: statistics, accumulate, update."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from v2t_models.arrays import Floats, Integers
from v2t_models.kernel import kernel
from v2t_models.recognition.trellis import combined

_PRIOR_FRAMES = 30.0
"""A Gaussian's variance is pulled towards the pooled variance, as if by this many frames of it."""
_FRAMES_TO_SPLIT = 80
_SPLIT_DEVIATIONS = 0.2
_SMALLEST_OCCUPANCY = 1e-3
_BLOCK_FRAMES = 1024


@dataclass(frozen=True)
class Mixtures:
    weights: Floats
    """(states, components). A component that is not in use has weight zero."""
    means: Floats
    """(states, components, dimensions)."""
    variances: Floats

    def scores(self, features: Floats, states: Integers | slice = np.s_[:]) -> Floats:
        """(frames, dimensions) to (frames, states) log likelihoods."""
        coefficients = self.coefficients[states]
        flat = coefficients.reshape(-1, coefficients.shape[-1])
        scores = np.empty((len(features), len(coefficients)), np.float32)
        for start in range(0, len(features), _BLOCK_FRAMES):
            block = np.s_[start : start + _BLOCK_FRAMES]
            _sum_components(
                (_moments(features[block]) @ flat.T).reshape(-1, *coefficients.shape[:2]), scores[block]
            )
        return scores

    @cached_property
    def coefficients(self) -> Floats:
        """(states, components, moments): a weighted Gaussian's logarithm is linear in (1, x, x squared)."""
        constant = -0.5 * (np.log(2 * np.pi * self.variances) + self.means**2 / self.variances).sum(axis=-1)
        constant += np.log(np.maximum(self.weights, 1e-300))
        parts = constant[..., None], self.means / self.variances, -0.5 / self.variances
        return np.concatenate(parts, axis=-1, dtype=np.float32)


def flat_start(states: int, frames: Floats) -> Mixtures:
    """Every state is one Gaussian, of all the (frames, dimensions) features."""
    mean, variance = frames.mean(axis=0, dtype=np.float64), frames.var(axis=0, dtype=np.float64) + 1e-6
    return Mixtures(np.ones((states, 1)), np.tile(mean, (states, 1, 1)), np.tile(variance, (states, 1, 1)))


def empty_statistics(mixtures: Mixtures) -> Floats:
    """(states, components, moments): sums of 1, x and x squared."""
    return np.zeros(mixtures.coefficients.shape)


def accumulate(
    statistics: Floats,
    mixtures: Mixtures,
    features: Floats,
    occupancy: Floats,
    states: Integers,
    parents: Integers,
) -> None:
    """`occupancy` is (frames, len(states)). A frame that trains a state trains its ancestors too."""
    _accumulate(statistics, mixtures.coefficients, _moments(features), occupancy, states, parents)


def updated(mixtures: Mixtures, statistics: Floats) -> Mixtures:
    """What has seen no frames stays as it was."""
    counts, sums, squares = np.split(statistics, [1, 1 + mixtures.means.shape[-1]], axis=-1)
    seen = counts > _SMALLEST_OCCUPANCY
    means = np.where(seen, sums / np.where(seen, counts, 1), mixtures.means)
    scatter = np.maximum(squares - sums * means, 0)
    pooled = scatter.sum(axis=(0, 1)) / counts.sum() + 1e-6
    variances = np.where(
        seen, (scatter + _PRIOR_FRAMES * pooled) / (counts + _PRIOR_FRAMES), mixtures.variances
    )
    weights = np.where(seen.any(axis=1), counts[..., 0], mixtures.weights)
    return Mixtures(weights / weights.sum(axis=1, keepdims=True), means, variances)


def split(mixtures: Mixtures, frames: Floats, components: int) -> Mixtures:
    """Split each state's heaviest Gaussians, up to `components`, where its `frames` can fill them."""
    spare = components - mixtures.weights.shape[1]
    weights = np.pad(mixtures.weights, ((0, 0), (0, spare)))
    means, variances = (
        np.pad(part, ((0, 0), (0, spare), (0, 0)), "edge") for part in (mixtures.means, mixtures.variances)
    )
    for new in range(components - spare, components):
        states = np.flatnonzero(weights.max(axis=1) * frames >= _FRAMES_TO_SPLIT)
        old = weights[states].argmax(axis=1)
        step = _SPLIT_DEVIATIONS * np.sqrt(variances[states, old])
        weights[states, old] = weights[states, new] = weights[states, old] / 2
        means[states, new], variances[states, new] = means[states, old] + step, variances[states, old]
        means[states, old] -= step
    return Mixtures(weights, means, variances)


def _moments(features: Floats) -> Floats:
    return np.hstack([np.ones((len(features), 1)), features, features**2], dtype=np.float32)


@kernel
def _sum_components(parts: Floats, scores: Floats) -> None:
    for frame in range(parts.shape[0]):
        for state in range(parts.shape[1]):
            total = float(parts[frame, state, 0])
            for component in range(1, parts.shape[2]):
                total = combined(total, float(parts[frame, state, component]), False)
            scores[frame, state] = total


@kernel
def _accumulate(
    statistics: Floats,
    coefficients: Floats,
    moments: Floats,
    occupancy: Floats,
    states: Integers,
    parents: Integers,
) -> None:
    shares = np.empty(coefficients.shape[1])
    for frame in range(len(moments)):
        for column in range(len(states)):
            state, child = states[column], -1
            while occupancy[frame, column] > _SMALLEST_OCCUPANCY and state != child:
                _add_frame(
                    statistics[state], coefficients[state], moments[frame], occupancy[frame, column], shares
                )
                state, child = parents[state], state


@kernel
def _add_frame(
    statistics: Floats, coefficients: Floats, moments: Floats, weight: float, shares: Floats
) -> None:
    """Share one frame between one state's components. `shares` is working space."""
    for component in range(len(shares)):
        shares[component] = np.dot(coefficients[component], moments)
    best = shares.max()
    for component in range(len(shares)):
        shares[component] = np.exp(shares[component] - best)
    scale = weight / shares.sum()
    for component in range(len(shares)):
        for moment in range(len(moments)):
            statistics[component, moment] += scale * shares[component] * moments[moment]
