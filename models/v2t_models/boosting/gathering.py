"""Choosing, during training, what the model keeps for its classifiers."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from v2t_models.boosting.examples import ExampleTake, wholly_seen
from v2t_models.boosting.track import track_of
from v2t_models.enrolment import Studied
from v2t_models.recognition.composite import Alignment

_MOST_SIMULATED = 3


def example_takes(
    studied: Sequence[Studied], alignments: Sequence[Alignment], seed: int
) -> tuple[ExampleTake, ...]:
    rng = np.random.default_rng(seed)
    return tuple(_example(take, aligned, rng) for take, aligned in zip(studied, alignments, strict=True))


def _example(take: Studied, alignment: Alignment, rng: np.random.Generator) -> ExampleTake:
    seen, (real, *simulated) = take.sentence.timeline.seen, (copy.parameters for copy in take.copies)
    chosen = [real, *(simulated[place] for place in rng.permutation(len(simulated))[:_MOST_SIMULATED])]
    tracks = np.array([track_of(each, len(real)) for each in chosen])
    whole = wholly_seen(seen, alignment.spans)
    said = tuple(compress((said for _, said in alignment.spoken), whole))
    return ExampleTake(said, alignment.spans[whole], tracks, seen, take.fold)
