"""Decoding a passage beside the filler, so that it need not be made of the network's words."""

import numpy as np

from v2t_models.decoding.beam_search import SearchOptions, decode
from v2t_models.decoding.filler import FreePath
from v2t_models.decoding.lattice import Lattice
from v2t_models.decoding.network import Network
from v2t_models.recognition.units import SHORT_PAUSE_STATES
from v2t_models.scored_clip import STEP, ScoredClip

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
    return decode(network, np.column_stack([clip.scores(), unknown]), options)
