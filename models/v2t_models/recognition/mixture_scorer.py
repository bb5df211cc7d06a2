"""Scoring a clip with Gaussian mixtures."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from v2t_models.arrays import Floats, Image
from v2t_models.features.extraction import Extractor
from v2t_models.features.hilda import Hilda
from v2t_models.features.normalisation import with_deltas
from v2t_models.features.timeline import RATE
from v2t_models.recognition.mixtures import Mixtures


@dataclass(frozen=True)
class MixtureScorer:
    hilda: Hilda | None
    mixtures: Mixtures
    deltas: bool = False
    visual_scale: float = 1.0
    """The weight of its scores against the language's."""
    extractor: Extractor | None = None
    """None if it is given features, and not measurements."""

    def blocks(self, mouths: Image, measurements: Floats) -> Iterator[Floats]:
        """(frames, states) scores, a minute at a time. The mouth's pictures are not used."""
        features = self._modelled(measurements)
        return map(self.mixtures.scores, np.split(features, range(60 * RATE, len(features), 60 * RATE)))

    def scores(self, measurements: Floats) -> Floats:
        """(frames, measurements) to (frames, states) log likelihoods."""
        return self.mixtures.scores(self._modelled(measurements))

    def _modelled(self, measurements: Floats) -> Floats:
        return modelled(
            self.extractor(measurements) if self.extractor else measurements, self.hilda, self.deltas
        )


def modelled(features: Floats, hilda: Hilda | None, deltas: bool) -> Floats:
    """(frames, dimensions): what the mixtures see of a talker's features."""
    projected = hilda(features) if hilda else features
    return with_deltas(projected) if deltas else projected
