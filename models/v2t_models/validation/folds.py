"""Which takes are held out, and from which of the scorers that validation trains."""

import numpy as np

from v2t_models.arrays import Flags, Integers

KEPT = -1
_WANTED_SECONDS = 270
"""Of held-out footage in all. Its scores are kept in the model, at about a third of a megabyte a second."""
_LARGEST_SHARE = 6
"""No scorer does without more than one take in this many, or it would say little about the final one."""


def choose_folds(whole: Flags, seconds: float, seed: int) -> Integers:
    """(takes,): each take's fold, or `KEPT`. There are two where they hold enough, and else four.

    Only takes that are `whole`, with no words in doubt, can be scored, so only they are held out.
    """
    takes = len(whole)
    wanted, largest = _WANTED_SECONDS * takes / seconds, takes // _LARGEST_SHARE
    count = 2 if 2 * largest >= wanted else 4
    held_out = count * min(largest, int(np.ceil(wanted / count)))
    folds = np.full(takes, KEPT)
    chosen = np.random.default_rng(seed).permutation(np.flatnonzero(whole))[:held_out]
    folds[chosen] = np.arange(len(chosen)) % count
    return folds
