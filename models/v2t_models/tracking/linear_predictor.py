"""Rigid flocks of selected linear predictors (Ong et al. 2009; Bowden et al. 2012, section 2.1).

A predictor maps the grey values at its support pixels to the displacement of a landmark, t = H (v - V).
A flock predicts the mean of its members' displacements. That mean is linear too, so a trained flock is folded
into one pair of filters over the window that holds every member's support.
"""

import numpy as np

from v2t_models.arrays import Floats, Image
from v2t_models.kernel import kernel

RADIUS = 7
"""Pixels, at each resolution. At the coarsest it spans about the papers' 30 pixels."""
_WIDTH = 2 * RADIUS + 1
WINDOW = _WIDTH * _WIDTH + 1
"""A window's values: its pixels, and a constant whose weight stands for -H V."""

_SUPPORT = 80
_CANDIDATES = 60
_MOST_MEMBERS = 20
_RIDGE = 0.01
_NOISE_FLOOR = 4.0
"""Grey levels. A flatter window is not stretched to full contrast, since that would stretch only noise."""


@kernel
def windows(grey: Image, points: Floats) -> tuple[Floats, Floats]:
    """The window nearest each of `points`, (points, 2), with brightness and contrast taken out.

    Gives (points, WINDOW) values, and the (points, 2) whole-pixel centres that displacements start from.
    """
    values = np.ones((len(points), WINDOW), np.float32)
    centres, ones = np.empty((len(points), 2)), np.ones(WINDOW - 1, np.float32)
    for index in range(len(points)):
        x = min(max(round(points[index, 0]), RADIUS), grey.shape[1] - RADIUS - 1)
        y = min(max(round(points[index, 1]), RADIUS), grey.shape[0] - RADIUS - 1)
        centres[index] = x, y
        pixels = values[index, : WINDOW - 1]
        for row in range(_WIDTH):
            line = grey[y - RADIUS + row, x - RADIUS :]
            for column in range(_WIDTH):
                pixels[row * _WIDTH + column] = line[column]
        # Exact, as both are whole numbers under 2 ** 24.
        total, squares = np.dot(pixels, ones), np.dot(pixels, pixels)
        mean = np.float32(total / (WINDOW - 1))
        gain = np.float32(1 / np.sqrt(squares / (WINDOW - 1) - mean * mean + _NOISE_FLOOR**2))
        for pixel in range(WINDOW - 1):
            pixels[pixel] = (pixels[pixel] - mean) * gain
    return values, centres


@kernel
def predict(flocks: Floats, grey: Image, points: Floats) -> Floats:
    """Where each flock, (landmarks, 2, WINDOW), says that its landmark near `points` really is."""
    values, positions = windows(grey, points)
    for index in range(len(points)):
        for axis in range(2):
            positions[index, axis] += np.dot(flocks[index, axis], values[index])
    return positions


def train_flock(values: Floats, displacements: Floats, rng: np.random.Generator) -> Floats:
    """A folded flock, (2, WINDOW), from (samples, WINDOW) windows and their (samples, 2) displacements.

    Candidates are fitted to the first three quarters of the samples and selected on the rest.
    """
    split = len(values) * 3 // 4
    candidates = _fit_candidates(values[:split], displacements[:split], rng)
    predictions = (candidates.reshape(-1, WINDOW) @ values[split:].T).reshape(_CANDIDATES, -1)
    members = select_members(predictions - displacements[split:].T.ravel())
    flock: Floats = candidates[members].mean(axis=0)
    return flock


def select_members(errors: Floats) -> list[int]:
    """Accept, one at a time, the candidate that most improves the flock's mean, while any does.

    `errors` is (candidates, samples), signed, so members that err in opposite ways are worth the most.
    """
    products = (errors @ errors.T).astype(np.float64)
    members: list[int] = []
    best = np.inf
    while len(members) < _MOST_MEMBERS:
        within = products[np.ix_(members, members)].sum()
        squared = (within + 2 * products[members].sum(axis=0) + products.diagonal()) / (len(members) + 1) ** 2
        squared[members] = np.inf
        if squared.min() >= best:
            break
        best = squared.min()
        members.append(int(squared.argmin()))
    return members


def _fit_candidates(values: Floats, displacements: Floats, rng: np.random.Generator) -> Floats:
    """(candidates, 2, WINDOW): ridge regressions on random supports, all cut from one Gram matrix."""
    gram = values.T @ values + np.float32(_RIDGE * len(values)) * np.eye(WINDOW, dtype=np.float32)
    moments = values.T @ displacements.astype(np.float32)
    candidates = np.zeros((_CANDIDATES, 2, WINDOW), np.float32)
    for candidate in candidates:
        support = np.append(rng.choice(WINDOW - 1, _SUPPORT, replace=False), WINDOW - 1)
        candidate[:, support] = np.linalg.solve(gram[support][:, support], moments[support]).T
    return candidates
