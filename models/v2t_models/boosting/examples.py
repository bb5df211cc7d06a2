"""What a model keeps of its enrolment, so that a classifier can be fitted for any word that was said."""

from dataclasses import dataclass

import numpy as np

from v2t_models.arrays import Flags, Integers
from v2t_models.language.lexicon import Pronunciation


@dataclass(frozen=True, eq=False)
class ExampleTake:
    said: tuple[Pronunciation, ...]
    """The words that can be seen from start to end."""
    spans: Integers
    """(words, 2), frames, by forced alignment."""
    tracks: Integers
    """(copies, pictures, modes): through the real camera, then through simulated ones."""
    seen: Flags
    """(frames,)."""
    fold: int


def wholly_seen(seen: Flags, spans: Integers) -> Flags:
    """For (spans, 2) frames."""
    hidden = np.append(0, np.cumsum(~seen))
    whole: Flags = hidden[spans[:, 0]] == hidden[spans[:, 1]]
    return whole
