"""One word against all else that the lips do: boosted decision trees over windows of the track.

A classifier is fitted when its word is first searched for, and is never stored.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from sklearn.ensemble import GradientBoostingClassifier

from v2t_models.arrays import Flags, Floats, Integers
from v2t_models.boosting.examples import ExampleTake, wholly_seen
from v2t_models.boosting.track import windows
from v2t_models.features.timeline import PICTURE_STRIDE
from v2t_models.language.keywords import MAX_KEYWORDS
from v2t_models.language.lexicon import Pronunciation
from v2t_models.lip_model import LipModel
from v2t_models.memo import per_model
from v2t_models.validation.folds import KEPT

Said = frozenset[Pronunciation]
"""A word, as the ways to say it. Homophones are one word."""

FEWEST_EXAMPLES = 5
SHORTEST = 8
"""Frames in a window."""
_PACES = 15, 50, 85
"""Percentiles of the examples' durations."""
_JITTER = 1.5
"""Frames by which an example's ends are moved, since no window of a search fits a word exactly."""
_FRAMES_PER_STRAY = 20
_MOST_FOR, _MOST_AGAINST = 600, 3000


@dataclass(frozen=True)
class Classifier:
    trees: GradientBoostingClassifier
    durations: Integers
    """Frames: the lengths of window to try."""

    def margins(self, track: Integers, spans: Integers) -> Floats:
        """(spans,). Exponential loss estimates half the log odds, and both classes weighed the same."""
        margins: Floats = 2 * self.trees.decision_function(windows(track, spans))
        return margins


class _Pool(NamedTuple):
    """Windows of the enrolment. Each is (windows, ...)."""

    features: Floats
    word: Integers
    """The place, among all the examples, of the word under its middle. -1 in a pause."""
    aligned: Flags
    """Whether it is that word's own span, and not a stray one."""
    fold: Integers


def example_count(model: LipModel, said: Said, without: int = KEPT) -> int:
    """How often the word is seen in the enrolment, outside the fold `without`."""
    return len(_durations(model, said, without))


@per_model(2 * MAX_KEYWORDS)
def classifier_of(model: LipModel, said: Said, without: int) -> Classifier:
    """From the takes outside the fold `without`, or all for `KEPT`. The same model gives the same trees."""
    pool, seed = _pool(model), model.provenance.recipe.seed
    rng, allowed = np.random.default_rng(seed), (pool.fold != without) | (without == KEPT)
    on_word = np.array([*(each in said for take in model.examples for each in take.said), False])[pool.word]
    rows = np.concatenate(
        [
            rng.permutation(np.flatnonzero(allowed & on_word & pool.aligned))[:_MOST_FOR],
            rng.permutation(np.flatnonzero(allowed & ~on_word))[:_MOST_AGAINST],
        ]
    )
    right = on_word[rows]
    trees = GradientBoostingClassifier(
        loss="exponential",
        n_estimators=150,
        learning_rate=0.4,
        max_depth=2,
        max_features=12,
        min_samples_leaf=10,
        random_state=seed,
    ).fit(pool.features[rows], right, 1 / np.bincount(right)[right.astype(int)])
    durations = np.percentile(_durations(model, said, without), _PACES).round().astype(int)
    return Classifier(trees, np.unique(np.maximum(durations, SHORTEST)))


@per_model(16 * MAX_KEYWORDS)
def _durations(model: LipModel, said: Said, without: int) -> list[int]:
    return [
        take.spans[place, 1] - take.spans[place, 0]
        for take in model.examples
        if without == KEPT or take.fold != without
        for place, each in enumerate(take.said)
        if each in said
    ]


@per_model(1)
def _pool(model: LipModel) -> _Pool:
    rng, earlier = np.random.default_rng(model.provenance.recipe.seed), 0
    parts: list[_Pool] = []
    for take in model.examples:
        parts += _windows_of(take, earlier, rng) if take.said else ()
        earlier += len(take.said)
    return _Pool(*map(np.concatenate, zip(*parts, strict=True)))


def _windows_of(take: ExampleTake, earlier: int, rng: np.random.Generator) -> Iterator[_Pool]:
    """For each copy: every word twice, and stray windows. `earlier` words are in other takes."""
    own, frames = np.tile(take.spans, (2, 1)), len(take.seen)
    for track in take.tracks:
        lengths = rng.choice(np.diff(take.spans).ravel(), frames // _FRAMES_PER_STRAY)
        starts = rng.integers(frames - lengths + 1)
        strays = np.column_stack([starts, starts + lengths])
        spans = np.vstack([own, strays[wholly_seen(take.seen, strays)]])
        middles = spans.mean(axis=1, keepdims=True)
        under = (take.spans[:, 0] <= middles) & (middles < take.spans[:, 1])
        yield _Pool(
            windows(track, spans + rng.normal(0, _JITTER, spans.shape), PICTURE_STRIDE).astype(np.float16),
            np.where(under.any(axis=1), earlier + under.argmax(axis=1), -1),
            np.arange(len(spans)) < len(own),
            np.full(len(spans), take.fold),
        )
