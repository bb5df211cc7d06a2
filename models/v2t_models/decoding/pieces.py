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
from v2t_models.recognition.units import SHORT_PAUSE_STATES
from v2t_models.scored_clip import STEP, ScoredClip

_PIECE = 15 * RATE
_LARGE, _NARROW_BEAMS = 2000, (11.0, 7.5)
"""With more chains than this, the usual beams cost three times as much and find the same words."""
_UNKNOWN_PAUSE = -0.05
"""Scaled, for each frame, so that unknown speech does not spread over the pauses beside it."""


def decode_clip(network: Network, clip: ScoredClip, free: FreePath) -> Lattice:
    options = (
        SearchOptions(clip.scale, *_NARROW_BEAMS)
        if len(network.spoken) > _LARGE
        else SearchOptions(clip.scale)
    )
    resting = _UNKNOWN_PAUSE - STEP * clip.shortfalls[:, SHORT_PAUSE_STATES[0]]
    unknown = (np.where(free.speaking, free.scores, resting) / clip.scale).astype(np.float32)
    pieces = (
        np.column_stack([clip.scores(start, end), unknown[start:end]])
        for start, end in pairwise(_cuts(free.speaking))
    )
    return joined([decode(network, scores, options) for scores in pieces])


def _cuts(speaking: Flags) -> list[int]:
    """The two ends, and between them the middle of the widest pause in each span."""
    near = uniform_filter1d(uniform_filter1d(speaking.astype(float), RATE), RATE)
    cuts = [0]
    while len(speaking) - cuts[-1] > 3 * _PIECE:
        cuts.append(cuts[-1] + _PIECE + int(near[cuts[-1] + _PIECE : cuts[-1] + 2 * _PIECE].argmin()))
    return [*cuts, len(speaking)]
