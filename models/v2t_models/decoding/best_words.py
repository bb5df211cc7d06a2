"""The best path's words with nothing withheld, as the papers score them. It is for comparing settings."""

from dataclasses import dataclass

import numpy as np

from v2t_models.decoding.beam_search import SearchOptions, decode
from v2t_models.decoding.lattice import best_path
from v2t_models.decoding.network import Network
from v2t_models.scored_clip import ScoredClip

_NEVER = -1e9
"""The filler's score."""


@dataclass(frozen=True)
class Recognition:
    words: tuple[str, ...]
    visemes: tuple[str, ...]
    """Of the pronunciations that were chosen, in the recipe's own classes. Pauses are left out."""


def best_words(network: Network, clip: ScoredClip) -> Recognition:
    scores = np.pad(clip.scores(), ((0, 0), (0, 1)), constant_values=_NEVER)
    lattice = decode(network, scores, SearchOptions(clip.scale, lattice_beam=1e-3))
    spoken = [each for chain in lattice.labels[best_path(lattice)] if (each := network.spoken[chain])]
    return Recognition(
        tuple(word for word, _ in spoken), network.units.visemes_of(said for _, said in spoken)
    )
