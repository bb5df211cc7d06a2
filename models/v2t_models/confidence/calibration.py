"""Logistic calibration: from a hypothesis's scores to the odds that it is right."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit

from v2t_models.arrays import Flags, Floats

MOST_CONFIDENT = 0.995
"""A few hundred held-out words cannot show more."""


@dataclass(frozen=True)
class Logistic:
    weights: tuple[float, ...]
    """One for each feature, then the intercept."""

    def __call__(self, features: Floats) -> Floats:
        """(..., features) to log odds."""
        log_odds: Floats = features @ self.weights[:-1] + self.weights[-1]
        return log_odds


def fitted(start: Logistic, features: Floats, right: Flags, offsets: Floats | float = 0.0) -> Logistic:
    """The likeliest weights under a Gaussian prior around `start`, which holds them where errors are few.

    `offsets` are known log odds, added to each example's.
    """
    design = np.column_stack([features, np.ones(len(features))])
    stiffness = np.append(np.full(design.shape[1] - 1, 25.0), 2.0)

    def cost(change: Floats) -> tuple[float, Floats]:
        log_odds = design @ (start.weights + change) + offsets
        loss = stiffness @ change**2 / 2 - log_expit(np.where(right, log_odds, -log_odds)).sum()
        return float(loss), stiffness * change + design.T @ (expit(log_odds) - right)

    change = minimize(cost, np.zeros(design.shape[1]), jac=True).x
    return Logistic(tuple((start.weights + change).tolist()))


def mixed(parts: Iterable[tuple[float, Logistic]]) -> Logistic:
    """The shares add up to 1."""
    return Logistic(tuple(np.sum([share * np.array(each.weights) for share, each in parts], axis=0).tolist()))


def confidences(log_odds: Floats) -> Floats:
    """Scaled and not cut off, so that the surest are still in order."""
    scaled: Floats = MOST_CONFIDENT * expit(log_odds)
    return scaled
