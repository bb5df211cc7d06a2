"""Starting the networks, and training them side by side."""

from collections.abc import Sequence
from itertools import count, islice
from threading import Lock
from typing import NamedTuple

import numpy as np

from v2t_models.arrays import Floats
from v2t_models.neural.architecture import COMPONENTS, Weights
from v2t_models.neural.batches import MIXED, PICTURES, Diet, batches
from v2t_models.neural.heads import Heads
from v2t_models.neural.phone_gaussians import train_phone_gaussians
from v2t_models.neural.scorer import NeuralScorer
from v2t_models.neural.splicing import Lesson, Splicer
from v2t_models.parallel import mapped
from v2t_models.pca import train_pca
from v2t_models.progress import Progress

_WHITENING = 0.15
_SAMPLE_BATCHES = 16
_PRIOR_STRETCHES = 3000


class Pupil(NamedTuple):
    weights: Weights
    lessons: Sequence[Lesson]
    diet: Diet


def fit_projection(lessons: Sequence[Lesson], rng: np.random.Generator) -> Floats:
    """(pixels, components): principal components of the mouths as training shows them, partly whitened."""
    pixels = np.concatenate(
        [np.concatenate(batch.pixels) for batch in islice(batches(lessons, MIXED, rng), _SAMPLE_BATCHES)]
    )
    pca = train_pca(pixels, COMPONENTS)
    variances = pca.parameters(pixels).var(axis=0) + 1e-6
    gains = variances**-_WHITENING
    return np.asarray(pca.modes.T * gains / np.sqrt(np.mean(variances * gains**2)), np.float32)


def trained(
    pupils: Sequence[Pupil],
    heads: Heads,
    projection: Floats,
    steps: int,
    rng: np.random.Generator,
    progress: Progress,
) -> list[Weights]:
    from v2t_models.neural.fitting import fitted  # Reading needs no JAX, which is slow to load.

    taken, lock = count(1), Lock()

    def report() -> None:
        with lock:
            progress(next(taken) / (len(pupils) * steps))

    def train_one(task: tuple[Pupil, np.random.Generator]) -> Weights:
        (weights, lessons, diet), own_rng = task
        return fitted(weights, heads, projection, batches(lessons, diet, own_rng), steps, own_rng, report)

    return mapped(train_one, list(zip(pupils, rng.spawn(len(pupils)), strict=True)))


def scorer_of(
    members: Sequence[Weights],
    lessons: Sequence[Lesson],
    heads: Heads,
    projection: Floats,
    mean_mouth: Floats,
) -> NeuralScorer:
    """The priors are as the batches show the states, which is not as they were spoken."""
    splicer = Splicer(lessons, np.random.default_rng(0))
    pieces = (piece for _ in range(_PRIOR_STRETCHES) for piece in splicer.stretch(PICTURES))
    shown = np.concatenate([lesson.states_at(positions) for lesson, positions in pieces])
    counts = np.bincount(shown[shown >= 0], minlength=heads.units.states)
    gaussians = train_phone_gaussians(lessons, heads, projection)
    return NeuralScorer(mean_mouth, projection, tuple(members), heads, counts / counts.sum(), gaussians)
