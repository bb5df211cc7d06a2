"""Choosing stretches of the enrolment to train on, some as they were said and some spliced from other words.

Splicing stops the network from learning the enrolment's sentences by heart instead of their words.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from v2t_models.arrays import Flags, Floats, Integers
from v2t_models.features.hilda import UNLABELLED
from v2t_models.features.timeline import PICTURE_STRIDE
from v2t_models.neural.inputs import Inputs
from v2t_models.recognition.composite import Alignment

_SPLICED = 0.5
_ANYWHERE = 0.1
"""The share of unspliced stretches that need not hold a word, so that long silences are seen too."""
_SPEED_SPREAD = 0.1


@dataclass(frozen=True)
class Lesson:
    """One take, as each camera saw it. The real camera comes first."""

    copies: tuple[Inputs, ...]
    alignment: Alignment
    seen: Flags

    def states_at(self, pictures: Integers) -> Integers:
        """The states of those pictures' frames, `UNLABELLED` in gaps."""
        frames = np.add.outer(PICTURE_STRIDE * pictures, np.arange(PICTURE_STRIDE)).ravel()
        frames = frames.clip(0, len(self.seen) - 1)
        return np.where(self.seen[frames], self.alignment.states[frames], UNLABELLED)

    def masked(self, scores: Floats) -> Floats:
        """The network's (frames, states) scores for this take, with none in its gaps or past its end."""
        return scores[: len(self.seen)] * self.seen[:, None]


class Piece(NamedTuple):
    lesson: Lesson
    positions: Integers
    """Which of its pictures."""


class Splicer:
    def __init__(self, lessons: Sequence[Lesson], rng: np.random.Generator) -> None:
        self._rng, self._lessons = rng, lessons
        self._words = [(lesson, place) for lesson in lessons for place in range(len(lesson.alignment.spoken))]
        spoken = [lesson.alignment.spoken[place] for lesson, place in self._words]
        counts = Counter(spoken)
        # Rare words are spliced in more often than they were said.
        weights: Floats = np.cumsum([counts[word] ** -0.5 for word in spoken])
        self._chances = weights / weights[-1]

    def stretch(self, length: int) -> list[Piece]:
        """Pieces that add up to `length` pictures."""
        spliced, pieces = self._rng.random() < _SPLICED, []
        while length:
            lesson, start, end = self._few_words() if spliced else self._run(length)
            steps = np.arange(
                start + self._rng.uniform(-0.5, 0.5), end, self._rng.lognormal(0, _SPEED_SPREAD)
            )
            positions = np.rint(steps[:length]).astype(int).clip(0, len(lesson.copies[0].mouths) - 1)
            pieces.append(Piece(lesson, positions))
            length -= len(positions)
        return pieces

    def _few_words(self) -> tuple[Lesson, float, float]:
        """A word, with the neighbour on either side half of the time, which keeps real co-articulation."""
        lesson, place = self._words[int(np.searchsorted(self._chances, self._rng.random()))]
        spans, (before, after) = lesson.alignment.spans, self._rng.integers(2, size=2)
        start, end = spans[max(place - before, 0), 0], spans[min(place + after, len(spans) - 1), 1]
        return lesson, start / PICTURE_STRIDE, end / PICTURE_STRIDE

    def _run(self, length: int) -> tuple[Lesson, float, float]:
        lesson, place = self._words[self._rng.integers(len(self._words))]
        pictures = len(lesson.copies[0].mouths)
        middle = lesson.alignment.spans[place].mean() / PICTURE_STRIDE
        if self._rng.random() < _ANYWHERE:
            middle = self._rng.uniform(0, pictures)
        return lesson, max(min(middle - self._rng.uniform(0.3, 0.7) * length, pictures - length), 0), pictures
