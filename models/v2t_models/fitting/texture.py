"""The shape-free pixels under a mesh, sampled fast enough to do it many times on every frame."""

from dataclasses import dataclass

import numpy as np
from scipy.ndimage import distance_transform_edt

from v2t_models.arrays import Floats, Image, Integers
from v2t_models.features.warp import triangulate
from v2t_models.kernel import kernel

_FAINT = 3.0
"""Grey levels. A flatter picture is not stretched to full contrast."""


@dataclass(frozen=True)
class Sampler:
    """A piecewise-affine warp that keeps only the three weights of each pixel that are not zero."""

    corners: Integers
    """(pixels, 3): the landmarks of each pixel's triangle."""
    weights: Floats
    """(pixels, 3)."""

    def texture(self, grey: Image, shape: Floats) -> Floats:
        """(pixels,), free of brightness and contrast. `shape` is (landmarks, 2), pixels of `grey`."""
        return _texture(grey, shape.astype(np.float32), self.corners, self.weights)

    def spread(self, values: Floats) -> Floats:
        """From the landmarks to the pixels between them: (landmarks, ...) to (pixels, ...)."""
        between: Floats = np.einsum("pc,pc...->p...", self.weights, values[self.corners])
        return between

    def gradient(self, texture: Floats, reference: Floats, spacing: float) -> Floats:
        """(pixels, 2), for each pixel of `reference`. Nothing outside the mesh enters into it."""
        places = self.spread(reference)
        columns, rows = np.rint((places - places.min(axis=0)) / spacing).astype(int).T
        picture = np.full((rows.max() + 2, columns.max() + 2), np.nan)
        picture[rows, columns] = texture
        nearest = distance_transform_edt(np.isnan(picture), return_distances=False, return_indices=True)
        down, across = np.gradient(picture[tuple(nearest)], spacing)
        return np.column_stack([across[rows, columns], down[rows, columns]])


def sampler_of(reference: Floats, spacing: float) -> Sampler:
    """With a pixel every `spacing` inside the hull of `reference`, (landmarks, 2)."""
    weights = triangulate(reference, spacing).weights
    corners = np.argsort(weights, axis=1)[:, -3:]
    return Sampler(corners.astype(np.uint8), np.take_along_axis(weights, corners, axis=1))


@kernel
def _texture(grey: Image, shape: Floats, corners: Integers, weights: Floats) -> Floats:
    values = np.empty(len(corners), np.float32)
    zero, right, bottom = np.float32(0), np.float32(grey.shape[1] - 1.01), np.float32(grey.shape[0] - 1.01)
    for pixel in range(len(corners)):
        x = y = zero
        for corner in range(3):
            x += weights[pixel, corner] * shape[corners[pixel, corner], 0]
            y += weights[pixel, corner] * shape[corners[pixel, corner], 1]
        # In this form, a coordinate that is not a number also ends up inside the picture.
        x, y = min(x, right) if x > zero else zero, min(y, bottom) if y > zero else zero
        column, row = np.uint32(x), np.uint32(y)
        across, down = x - np.float32(column), y - np.float32(row)
        upper, lower = np.float32(grey[row, column]), np.float32(grey[row + 1, column])
        upper += across * (np.float32(grey[row, column + 1]) - upper)
        lower += across * (np.float32(grey[row + 1, column + 1]) - lower)
        values[pixel] = upper + down * (lower - upper)
    values -= values.mean()
    values /= np.float32(np.sqrt(np.square(values).mean() + _FAINT**2))
    return values
