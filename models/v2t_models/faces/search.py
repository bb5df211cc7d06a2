"""Searching frame after frame for new faces, at a small and bounded cost.

A window is searched again when its picture has changed outside the known faces, and otherwise now and then.
Searches are paid for from a credit that grows with the clip's time, so constant change makes them take turns.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from v2t_models.arrays import Flags, Image, Picture
from v2t_models.faces.detector import Window, windows_of
from v2t_models.faces.mesh import Mesh, find_meshes
from v2t_models.video.frames import Frame
from v2t_models.video.planes import grey_part, halved

_HALVINGS = 3
_CELL = 2**_HALVINGS
"""Pixels that are averaged, each way, to judge change."""
_CHANGE = 12
"""Grey levels, in a cell."""
_FEWEST_CELLS = 3
_FACE_MARGIN = 0.2
"""Of a known face's size. Change within it is that face's own."""
_LONGEST_REST = 4.0
"""Seconds after which a window that has not changed is searched again, in case a face was missed."""
_ROUND = 2.0
"""Seconds that earn a search of every window."""
_LEAST_RATE = 5.0
"""Searches that are earned each second."""
_SAVED_ROUNDS = 3
"""The most credit, and the first: a short clip may start with blank or damaged frames."""


@dataclass
class _Watch:
    window: Window
    time: float = -np.inf
    cells: Image | None = None
    """As they were at `time`, when the window was last searched."""

    def part(self, cells: Image | Flags) -> Image:
        left, top, side = (length // _CELL for length in self.window)
        return np.asarray(cells[top : top + side + 1, left : left + side + 1], np.uint8)

    def urgency(self, time: float, cells: Image, free: Flags) -> float:
        """Zero if no search is due. It grows with waiting, so that no window is passed over for long."""
        if self.cells is None:
            return np.inf
        changed = np.count_nonzero((cv2.absdiff(self.part(cells), self.cells) > _CHANGE) & self.part(free))
        waited = time - self.time
        return (
            waited * float(np.log(2 + changed)) if changed >= _FEWEST_CELLS or waited > _LONGEST_REST else 0
        )


class FaceSearch:
    """For the frames of one clip, in order."""

    def __init__(self) -> None:
        self._watches: list[_Watch] = []
        self._credit = np.inf
        self._time = -np.inf

    def new_faces(self, frame: Frame, known: Sequence[Mesh], thorough: bool = False) -> list[Mesh]:
        """A `thorough` search takes every window that is due, whatever the credit."""
        self._watches = self._watches or [_Watch(window) for window in windows_of(frame.picture)]
        self._earn(frame.time)
        cells = _cells(frame.picture)
        free = _outside(known, cells)
        urgencies = np.array([watch.urgency(frame.time, cells, free) for watch in self._watches])
        order = np.argsort(-urgencies, kind="stable")[: np.count_nonzero(urgencies)]
        due = [self._watches[place] for place in order[: None if thorough else round(self._credit)]]
        self._credit = max(self._credit - len(due), 0)
        for watch in due:
            watch.time, watch.cells = frame.time, watch.part(cells)
        return find_meshes(frame.picture, [watch.window for watch in due], known)

    def _earn(self, time: float) -> None:
        earned = (time - self._time) * max(len(self._watches) / _ROUND, _LEAST_RATE)
        self._credit, self._time = min(self._credit + earned, _SAVED_ROUNDS * len(self._watches)), time


def _cells(picture: Picture) -> Image:
    for _ in range(_HALVINGS):
        picture = halved(picture)
    return grey_part(picture)


def _outside(faces: Sequence[Mesh], cells: Image) -> Flags:
    free = np.ones(cells.shape, bool)
    for face in faces:
        corner, size = np.reshape(face.box, (2, 2)) / _CELL
        corners = np.array([corner - _FACE_MARGIN * size, corner + (1 + _FACE_MARGIN) * size + 1])
        (left, top), (right, bottom) = corners.clip(0).astype(int)
        free[top:bottom, left:right] = False
    return free
