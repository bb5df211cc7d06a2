"""The papers' features (Bowden et al. 2012, section 2.2), as far as they need no labels."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from v2t_models.arrays import Floats
from v2t_models.features.aam import Aam
from v2t_models.features.normalisation import Normaliser, train_normaliser
from v2t_models.pca import modes_for, train_pca
from v2t_models.recipe import Recipe

_CSAM_VARIANCE = 0.98
"""Of the joined shape and appearance."""


@dataclass(frozen=True)
class Extractor:
    projection: Floats
    """(measurements, features)."""
    normaliser: Normaliser | None

    def __call__(self, measurements: Floats) -> Floats:
        """(frames, measurements) to (frames, features)."""
        features = measurements @ self.projection
        return self.normaliser(features) if self.normaliser else features

    def for_talker(self, frames: Floats) -> "Extractor":
        """With the statistics of one talker's (frames, measurements), if it normalises at all."""
        return replace(self, normaliser=self.normaliser and train_normaliser(frames @ self.projection))


def train_extractor(frames: Floats, aam: Aam, recipe: Recipe) -> Extractor:
    """`frames` is (frames, measurements). HiLDA needs labels, so its extractor stops at `cat`."""
    projection = _projection(frames, aam, recipe)
    return Extractor(projection, train_normaliser(frames @ projection) if recipe.normalise else None)


def _projection(frames: Floats, aam: Aam, recipe: Recipe) -> Floats:
    every = np.eye(frames.shape[1], dtype=np.float32)
    if recipe.features == "dct":
        return every[:, : recipe.appearance_modes]
    counts = (
        aam.modes_for(recipe.variance) if recipe.variance else (recipe.shape_modes, recipe.appearance_modes)
    )
    shape, appearance = np.split(every, [len(aam.shape.pca.modes)], axis=1)
    shape, appearance = shape[:, : counts[0]], appearance[:, : counts[1]]
    if recipe.features == "csam":
        return _combined(frames, [shape, appearance])
    return {"shape": shape, "app": appearance}.get(recipe.features, np.hstack([shape, appearance]))


def _combined(frames: Floats, parts: Sequence[Floats]) -> Floats:
    """A third PCA, after shape and appearance are weighted to the same total variance (Cootes and Taylor)."""
    weighted = np.hstack([each / np.sqrt((frames @ each).var(axis=0).sum() + 1e-12) for each in parts])
    joined = frames @ weighted
    pca = train_pca(joined, weighted.shape[1])
    projection: Floats = weighted @ pca.modes[: modes_for(_CSAM_VARIANCE, pca.explained(joined))].T
    return projection
