"""Drawing triangles, the nearer over the further."""

import math

import numpy as np

from v2t_models.arrays import Floats, Integers
from v2t_models.kernel import kernel

_SEAM = -1e-6
"""A pixel on the edge between two triangles must not be rounded out of both."""


@kernel
def rasterised(corners: Floats, values: Floats, triangles: Integers, canvas: Floats) -> Floats:
    """`canvas`, (height, width, channels), painted with `values`, (corners, channels), blended over each
    triangle. `corners` is (corners, 3): x and y in pixels, and depth."""
    height, width, channels = canvas.shape
    nearest = np.full((height, width), np.inf)
    for index in range(len(triangles)):
        a, b, c = triangles[index, 0], triangles[index, 1], triangles[index, 2]
        ax, ay = corners[a, 0], corners[a, 1]
        bx, by, cx, cy = corners[b, 0] - ax, corners[b, 1] - ay, corners[c, 0] - ax, corners[c, 1] - ay
        area = bx * cy - cx * by
        if abs(area) < 1e-9:
            continue
        left, right = math.ceil(ax + min(0.0, bx, cx)), math.floor(ax + max(0.0, bx, cx))
        top, bottom = math.ceil(ay + min(0.0, by, cy)), math.floor(ay + max(0.0, by, cy))
        for y in range(max(top, 0), min(bottom + 1, height)):
            for x in range(max(left, 0), min(right + 1, width)):
                of_b = ((x - ax) * cy - cx * (y - ay)) / area
                of_c = (bx * (y - ay) - (x - ax) * by) / area
                of_a = 1 - of_b - of_c
                depth = of_a * corners[a, 2] + of_b * corners[b, 2] + of_c * corners[c, 2]
                if min(of_a, of_b, of_c) >= _SEAM and depth < nearest[y, x]:
                    nearest[y, x] = depth
                    for each in range(channels):
                        canvas[y, x, each] = (
                            of_a * values[a, each] + of_b * values[b, each] + of_c * values[c, each]
                        )
    return canvas
