"""The piecewise-affine warp that takes a mouth of any shape to one reference shape."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from scipy.spatial import Delaunay

from v2t_models.arrays import Floats, Image


@dataclass(frozen=True)
class PiecewiseAffineWarp:
    weights: Floats
    """(pixels, landmarks): the barycentric coordinates of each reference pixel in its triangle."""

    def textures(self, pictures: Sequence[Image], shapes: Floats) -> Image:
        """The shape-free pixels, (pictures, pixels), of each under its shape: (pictures, landmarks, 2)."""
        coordinates = shapes.astype(np.float32).transpose(0, 2, 1).reshape(2 * len(shapes), -1)
        maps = (coordinates @ self.weights.T).reshape(len(shapes), 2, 1, -1)
        return np.concatenate(
            [
                cv2.remap(picture, across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
                for picture, (across, down) in zip(pictures, maps, strict=True)
            ]
        )


def triangulate(reference: Floats, spacing: float) -> PiecewiseAffineWarp:
    """A warp with a pixel every `spacing` inside the hull of `reference`, (landmarks, 2)."""
    mesh = Delaunay(reference)
    axes = [np.arange(low, high, spacing) for low, high in zip(mesh.min_bound, mesh.max_bound, strict=True)]
    grid = np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, 2)
    triangles = mesh.find_simplex(grid)
    grid, triangles = grid[triangles >= 0], triangles[triangles >= 0]
    affine = mesh.transform[triangles]
    first_two = np.einsum("pij,pj->pi", affine[:, :2], grid - affine[:, 2])
    weights = np.zeros((len(grid), len(reference)), np.float32)
    barycentric = np.column_stack([first_two, 1 - first_two.sum(axis=1)])
    np.put_along_axis(weights, mesh.simplices[triangles], barycentric, axis=1)
    return PiecewiseAffineWarp(weights)
