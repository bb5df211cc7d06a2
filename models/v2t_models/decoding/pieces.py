"""Decoding a clip of any length beside the filler, in pieces, so that the search's memory is bounded."""

from itertools import pairwise

import numpy as np
from scipy.ndimage import uniform_filter1d

from v2t_models.arrays import Flags
from v2t_models.decoding.beam_search import SearchOptions, decode
from v2t_models.decoding.filler import FreePath
from v2t_models.decoding.lattice import Lattice, joined
from v2t_models.decoding.network import Network
from v2t_models.features.timeline import RATE
from v2t_models.scored_clip import ScoredClip

_PIECE = 15 * RATE
_UNKNOWN_PAUSE = -0.05
"""Scaled, for each frame, so that unknown speech does not spread over the pauses beside it."""


def decode_clip(network: Network, clip: ScoredClip, free: FreePath) -> Lattice:
    unknown = ((free.scores + _UNKNOWN_PAUSE * ~free.speaking) / clip.scale).astype(np.float32)
    return joined(
        [
            decode(
                network,
                np.column_stack([clip.scores(start, end), unknown[start:end]]),
                SearchOptions(clip.scale),
            )
            for start, end in pairwise(_cuts(free.speaking))
        ]
    )


def _cuts(speaking: Flags) -> list[int]:
    """The two ends, and between them the middle of the widest pause in each span."""
    near = uniform_filter1d(uniform_filter1d(speaking.astype(float), RATE), RATE)
    cuts = [0]
    while len(speaking) - cuts[-1] > 3 * _PIECE:
        cuts.append(cuts[-1] + _PIECE + int(near[cuts[-1] + _PIECE : cuts[-1] + 2 * _PIECE].argmin()))
    return [*cuts, len(speaking)]
