"""A person's active appearance model of the mouth (Cootes et al. 2001; Bowden et al. 2012, section 2.2).

The whole face is tracked, and this is its lip sub-model: the lips, out to the nose, cheeks and chin.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from v2t_models.arrays import Floats
from v2t_models.features.mouth import standardised
from v2t_models.features.warp import PiecewiseAffineWarp, triangulate
from v2t_models.pca import Pca, modes_for, train_pca
from v2t_models.recipe import APPEARANCE_MODES, SHAPE_MODES
from v2t_models.tracking.landmarks import LIP_BOTTOM, LIP_TOP, MOUTH, FaceView
from v2t_models.tracking.shape_model import ShapeModel, aligned, train_shape_model

_MOST_MODES = 200
"""Of appearance, where a share of the variance is asked for."""
_SPACING = 1.0
"""Pixels of the view between samples of appearance."""
_OPEN_PERCENTILE = 60


@dataclass(frozen=True)
class Aam:
    shape: ShapeModel
    warp: PiecewiseAffineWarp
    appearance: Pca
    explained: tuple[tuple[float, ...], ...] = ()
    """For shape and for appearance, as `Pca.explained` gives it."""

    def modes_for(self, share: float) -> tuple[int, int]:
        shape, appearance = self.explained
        return modes_for(share, shape), modes_for(share, appearance)

    def fit(self, views: Sequence[FaceView]) -> tuple[Floats, Floats]:
        """Each one's shape then appearance parameters (the papers' `cat`), and its unexplained variance."""
        shapes, textures = _mouths(self.warp, views)
        outlines = self.shape.pca.parameters(_outlines(shapes, self.shape))
        appearance, centred = self.appearance.parameters(textures), textures - self.appearance.mean
        usual = appearance[:, :APPEARANCE_MODES]  # The limits on what is unexplained were set for these.
        unexplained = (np.vecdot(centred, centred) - np.vecdot(usual, usual)) / textures.shape[1]
        return np.hstack([outlines, appearance], dtype=np.float32), unexplained


def train_aam(views: Sequence[FaceView], variance: float | None = None) -> Aam:
    """It has the usual modes, and more of appearance if it needs them to explain `variance`."""
    warp = triangulate(_open_mouth(np.array([view.shape for view in views]))[MOUTH], _SPACING)
    shapes, textures = _mouths(warp, views)
    shape, appearance = train_shape_model(shapes, SHAPE_MODES), _appearance(textures, variance)
    outlines = _outlines(shapes, shape)
    return Aam(shape, warp, appearance, (shape.pca.explained(outlines), appearance.explained(textures)))


def _appearance(textures: Floats, variance: float | None) -> Pca:
    if variance is None:
        return train_pca(textures, APPEARANCE_MODES)
    pca = train_pca(textures, _MOST_MODES)
    return Pca(pca.mean, pca.modes[: max(modes_for(variance, pca.explained(textures)), APPEARANCE_MODES)])


def _open_mouth(shapes: Floats) -> Floats:
    """The reference shape. With closed lips it would have no pixels for the teeth and tongue."""
    heights = shapes[:, LIP_BOTTOM, 1] - shapes[:, LIP_TOP, 1]
    reference: Floats = shapes[heights >= np.percentile(heights, _OPEN_PERCENTILE)].mean(axis=0)
    return reference


def _mouths(warp: PiecewiseAffineWarp, views: Sequence[FaceView]) -> tuple[Floats, Floats]:
    """Their shapes, and their textures free of brightness and contrast."""
    shapes = np.array([view.shape for view in views]).take(MOUTH, axis=1)
    return shapes, standardised(warp.textures([view.picture for view in views], shapes))


def _outlines(shapes: Floats, model: ShapeModel) -> Floats:
    return np.array([aligned(shape, model.mean).ravel() for shape in shapes])
