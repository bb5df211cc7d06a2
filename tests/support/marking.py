"""Landmarks as an operator would give them. Those of the drawn talker are the generic model's."""

import numpy as np

from v2t_models.faces.mesh import find_meshes
from v2t_models.tracking.landmarks import whole_mesh_shape
from v2t_models.tracking.layout import LAYOUT

# The height of each landmark, in pixels of the view.
_HEIGHTS = """44 44 45 45 41 56 76 78 76 88 100 92 92 90 87 87 90 96 100 100 96 92 94 91 91 93 93 82 82 104
104 119 119 123 40 40 47 47 34 34 27 27 29 29 68 60 60 94 94 116 116 127"""

PLAIN_SHAPE = np.column_stack([[each.half_width + 72 for each in LAYOUT], np.array(_HEIGHTS.split(), float)])
"""A symmetrical face, in the view."""
PLAIN_FACE = (PLAIN_SHAPE / 4 + 8).tolist()
"""The same, small enough for any test's video."""


def points_on(rgb):
    return [tuple(point) for point in whole_mesh_shape(find_meshes(rgb)[0]).tolist()]


def right_side_only(points):
    return [None if each.half_width > 0 else point for each, point in zip(LAYOUT, points, strict=True)]
