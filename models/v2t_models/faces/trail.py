"""A track while it is being made: where its face should be next, and what may continue it."""

import math
from collections.abc import Sequence

import numpy as np

from v2t_models.arrays import Floats
from v2t_models.faces.continuity import STEADY, Snapshot
from v2t_models.faces.mesh import Mesh
from v2t_models.geometry import centre_of, overlap
from v2t_models.results import Box, Sighting

LONGEST_ABSENCE = 2.0
"""Seconds. A face that comes back later starts a new track."""
_MEMORY = 2.0
"""Seconds of snapshots that are held."""
_SAME_PLACE = 0.3
"""The least overlap of two boxes that hold one face."""
_STILL = 0.85
"""The overlap above which a sighting adds nothing to the one before."""
_SMOOTH = 0.94
"""The least likeness from one snapshot to the next where there has been no jolt."""
_SAME_POSE = math.cos(math.radians(8))


class Trail:
    def __init__(self, first: Sequence[Snapshot]) -> None:
        self.sightings: list[Sighting] = []
        self.in_sight = True
        self._recent: list[Snapshot] = []
        self._jolted = first[0].time
        for snapshot in first:
            self.add(snapshot)

    @property
    def last(self) -> Snapshot:
        return self._recent[-1]

    @property
    def start(self) -> float:
        return self.sightings[0].time

    def expected(self, time: float) -> Mesh:
        """A face in sight keeps its latest speed. One that is out of sight is awaited where it was."""
        return self._carried(self._recent[-2:][0], time) if self.in_sight else self.last.mesh

    def accepts(self, snapshot: Snapshot, contested: bool) -> bool:
        """Where another track is near, or has taken the place, a jolt may be a change of person."""
        if not self._is_in_place(snapshot.mesh.box, snapshot.time):
            return False
        steady = any(snapshot.likeness(earlier) >= STEADY for earlier in self._recent)
        return steady or (not contested and snapshot.survives_jolt(self.last))

    def add(self, snapshot: Snapshot) -> None:
        if self._recent and snapshot.likeness(self.last) < _SMOOTH:
            self._jolted = snapshot.time
        self._sight(Sighting(snapshot.time, snapshot.mesh.box, resumed=not self.in_sight))
        self._recent = [each for each in self._recent if snapshot.time - each.time <= _MEMORY] + [snapshot]
        self.in_sight = True

    def undo_fade(self) -> None:
        """Lose the face from where its picture began to turn into another, with no jolt or turn to say why.

        That is a dissolve, or something sliding over it.
        """
        smooth = [each for each in self._recent if each.time >= self._jolted]
        first = next(each for each in smooth if each.mesh.facing @ self.last.mesh.facing >= _SAME_POSE)
        if first.likeness(self.last) >= STEADY:
            return
        sure = next(each for each in reversed(smooth) if each.likeness(first) >= _SMOOTH)
        self._recent = [each for each in self._recent if each.time <= sure.time]
        while self.sightings and self.sightings[-1].time > sure.time:
            self.sightings.pop()
        if self.sightings[-1].time < sure.time:
            self.sightings.append(Sighting(sure.time, sure.mesh.box))
        self.in_sight = False

    def _is_in_place(self, box: Box, time: float) -> bool:
        """A face that was moving when it was lost is not the one that comes out where it went in."""
        where_it_was = overlap(box, self.last.mesh.box) > _SAME_PLACE
        if self.in_sight:
            return where_it_was or overlap(box, self.expected(time).box) > _SAME_PLACE
        return where_it_was and overlap(box, self._carried(self._recent[0], time).box) > _SAME_PLACE

    def _carried(self, since: Snapshot, time: float) -> Mesh:
        """Moved on to `time`, at its mean speed `since` then."""
        last = self.last
        travel: Floats = centre_of(last.mesh.box) - centre_of(since.mesh.box)
        return last.mesh.moved(travel * (time - last.time) / ((last.time - since.time) or np.inf))

    def _sight(self, sighting: Sighting) -> None:
        """While the face is still, only the first and last sightings are kept."""
        if len(self.sightings) > 1:
            anchor, previous = self.sightings[-2:]
            if all(not each.resumed and overlap(each.box, anchor.box) > _STILL for each in (previous, sighting)):
                self.sightings.pop()
        self.sightings.append(sighting)
