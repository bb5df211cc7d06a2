"""The true detail and picture rate of a few seconds of one face, measured with no model of the person."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from v2t_models.arrays import Floats
from v2t_models.faces.mesh import Mesh
from v2t_models.features.baseline import upper_face
from v2t_models.features.detail import grid_resolution, shared_power, smooth_resolution, spectrum_of
from v2t_models.features.repeats import distinct_pictures, picture_rates
from v2t_models.geometry import scale_of
from v2t_models.tracking.change import mouth_change
from v2t_models.tracking.landmarks import FaceView, generic_view
from v2t_models.video.frames import Frame

_PAIR = 2
"""Looks between the pictures whose shared detail is measured. Nearer ones share an encoder's noise."""


class Sample:
    def __init__(self) -> None:
        self._views: list[FaceView] = []
        self._times: list[float] = []
        self._changes: list[float] = []

    def add(self, frames: Sequence[Frame], mesh: Mesh) -> None:
        """`frames` run from the look before, if the face was in it, to the one in which `mesh` was found."""
        self._views.append(view := generic_view(frames[-1].picture, mesh))
        if frames[0].time not in self._times:
            self._times.append(frames[0].time)
            self._changes.append(np.inf)
        for before, after in pairwise(frames):
            self._times.append(after.time)
            self._changes.append(mouth_change(before.picture, after.picture, view))

    def true_share(self) -> float:
        """True pixels for each of the file's."""
        views = self._views
        scale = float(np.median([scale_of(view.to_frame) for view in views]))
        spectra = [spectrum_of(upper_face(view, views[0].shape)) for view in views]
        pairs = zip(spectra, spectra[min(_PAIR, len(spectra) - 1) :], strict=False)
        power: Floats = np.median([shared_power(*pair, scale) for pair in pairs], axis=0)
        grid = float(np.median([grid_resolution(view) for view in views[::_PAIR]]))
        return min(grid, smooth_resolution(power, scale)) / scale

    def picture_rate(self) -> float | None:
        """With no model of the lips to tell speech from flicker, all change at the mouth counts as speech."""
        if len(self._times) < 2:
            return None
        changes = np.array(self._changes)
        distinct = distinct_pictures(changes, np.nan_to_num(changes, posinf=0).cumsum()[:, None])
        return float(np.median(picture_rates(np.array(self._times)[distinct])))
