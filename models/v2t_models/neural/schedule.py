"""Starting the networks, and training them side by side."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count, islice
from threading import Lock

import numpy as np

from v2t_models.arrays import Floats
from v2t_models.neural.architecture import initial_weights
from v2t_models.neural.batches import batches
from v2t_models.neural.heads import Heads
from v2t_models.neural.scorer import NeuralScorer
from v2t_models.neural.splicing import Lesson
from v2t_models.parallel import mapped
from v2t_models.pca import train_pca
from v2t_models.progress import Progress

_COMPONENTS = 192
_WHITENING = 0.15
_SAMPLE_BATCHES = 16


def untrained(
    lessons: Sequence[Lesson], heads: Heads, mean_mouth: Floats, members: int, rng: np.random.Generator
) -> NeuralScorer:
    pixels = np.concatenate(
        [np.concatenate(batch.pixels) for batch in islice(batches(lessons, rng), _SAMPLE_BATCHES)]
    )
    pca = train_pca(pixels, _COMPONENTS)
    variances = pca.parameters(pixels).var(axis=0) + 1e-6
    gains = variances**-_WHITENING
    projection = (pca.modes.T * gains / np.sqrt(np.mean(variances * gains**2))).astype(np.float32)
    modes = lessons[0].copies[0].parameters.shape[1]
    weights = tuple(initial_weights(_COMPONENTS, modes, heads.classes, rng) for _ in range(members))
    return NeuralScorer(mean_mouth, projection, weights, heads, np.zeros(heads.units.states))


def trained(
    scorer: NeuralScorer,
    lessons: Sequence[Sequence[Lesson]],
    steps: int,
    rng: np.random.Generator,
    progress: Progress,
) -> NeuralScorer:
    """Train each member further, on its own list of `lessons`."""
    from v2t_models.neural.fitting import fitted  # Reading needs no JAX, which is slow to load.

    taken, lock = count(1), Lock()

    def report() -> None:
        with lock:
            progress(next(taken) / (len(lessons) * steps))

    def train_one(task: tuple[dict[str, Floats], Sequence[Lesson], np.random.Generator]) -> dict[str, Floats]:
        weights, own, own_rng = task
        return fitted(weights, scorer.heads, scorer.projection, batches(own, own_rng), steps, own_rng, report)

    members = mapped(train_one, list(zip(scorer.members, lessons, rng.spawn(len(lessons)), strict=True)))
    return replace(scorer, members=tuple(members), priors=_priors(lessons, scorer.heads.units.states, rng))


def _priors(lessons: Sequence[Sequence[Lesson]], states: int, rng: np.random.Generator) -> Floats:
    """As the batches show them, which is not as they were spoken."""
    shown = np.concatenate(
        [batch.states.ravel() for own in lessons for batch in islice(batches(own, rng), 100)]
    )
    counts = np.bincount(shown[shown >= 0], minlength=states)
    priors: Floats = counts / counts.sum()
    return priors
