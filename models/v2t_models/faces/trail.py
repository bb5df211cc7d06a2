"""A track while it is being made: where its face should be next, and what may continue it."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

import numpy as np

from v2t_models.arrays import Floats
from v2t_models.faces.continuity import JOLTED, LOOK_INTERVAL, STEADY, Snapshot
from v2t_models.faces.mesh import Mesh
from v2t_models.geometry import centre_of, overlap
from v2t_models.results import Box, Sighting

_LONGEST_ABSENCE = 2.0
"""Seconds. A face that comes back later starts a new track."""
_MEMORY = 2.0
"""Seconds of snapshots that are held, not counting an absence."""
_RUN_UP = 1.0
"""Seconds over which a lost face's speed is judged."""
_SAME_PLACE = 0.3
"""The least overlap of two boxes that hold one face."""
_STILL = 0.85
"""The overlap above which a sighting adds nothing to the one before."""
_SMOOTH = 0.95
"""The least likeness of two snapshots between which nothing has happened but speech."""
_JOLT_SLACK = 0.04
"""The likeness that may be lost just before and after a jolt. More shows that it is part of a fade."""
_SAME_POSE = math.cos(math.radians(8))


class Trail:
    def __init__(self, first: Sequence[Snapshot]) -> None:
        self.sightings: list[Sighting] = []
        self.in_sight = True
        self.absorbed = False
        self._recent: list[Snapshot] = []
        self._resumed = -math.inf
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
        before = self._recent[-2:][0]
        return self._carried(before.time, before.mesh.box, time) if self.in_sight else self.last.mesh

    def has_lapsed(self, time: float) -> bool:
        """A face that was lost before its speed was known cannot be awaited."""
        unknown = not self.in_sight and self.last.time - self.start < LOOK_INTERVAL
        return unknown or time - self.last.time > _LONGEST_ABSENCE

    def accepts(self, snapshot: Snapshot, contested: bool) -> bool:
        """Where another track is near, or has taken the place, a jolt may be a change of person."""
        if not self._is_in_place(snapshot.mesh.box, snapshot.time):
            return False
        steady = any(snapshot.likeness(earlier) >= STEADY for earlier in self._recent)
        return steady or (not contested and snapshot.likeness(self.last) >= JOLTED)

    def add(self, snapshot: Snapshot) -> None:
        self._resumed = self._resumed if self.in_sight else snapshot.time
        self._sight(Sighting(snapshot.time, snapshot.mesh.box, resumed=not self.in_sight))
        memory = _MEMORY + _LONGEST_ABSENCE * (snapshot.time - self._resumed <= _MEMORY)
        self._recent = [each for each in self._recent if snapshot.time - each.time <= memory] + [snapshot]
        self.in_sight = True

    def absorb(self, later: "Trail") -> None:
        """Take over a trail that began after this one was lost, and that has led to the same face."""
        self.sightings += [replace(later.sightings[0], resumed=True), *later.sightings[1:]]
        self._recent += later._recent
        self._resumed, self.in_sight, later.absorbed = later.last.time, later.in_sight, True

    def undo_fade(self) -> None:
        """Lose the face from where its picture began to turn, step by step, into another in the same pose.

        That is a dissolve, or something sliding over it. Only a picture from before can resume the track.
        """
        run = _since_jolt([each for each in self._recent if each.time >= self._resumed])
        first = next(each for each in run if each.mesh.facing @ self.last.mesh.facing >= _SAME_POSE)
        if first.likeness(self.last) >= JOLTED:
            return
        sure = next((each for each in reversed(run) if each.likeness(first) >= _SMOOTH), first)
        self._recent = [each for each in self._recent if each.time < first.time]
        self._recent.append(replace(sure, pattern=first.pattern))
        while self.sightings[-1].time > sure.time:
            self.sightings.pop()
        if self.sightings[-1].time < sure.time:
            self.sightings.append(Sighting(sure.time, sure.mesh.box))
        self.in_sight = False

    def _is_in_place(self, box: Box, time: float) -> bool:
        """A face that was moving when it was lost is not the one that comes out where it went in."""
        where_it_was = overlap(box, self.last.mesh.box) > _SAME_PLACE
        if self.in_sight:
            return where_it_was or overlap(box, self.expected(time).box) > _SAME_PLACE
        *_, since = takewhile(lambda each: self.last.time - each.time <= _RUN_UP, reversed(self.sightings))
        return where_it_was and overlap(box, self._carried(since.time, since.box, time).box) > _SAME_PLACE

    def _carried(self, then: float, box: Box, time: float) -> Mesh:
        """Moved on to `time`, at its mean speed since it was in `box`."""
        last = self.last
        travel: Floats = centre_of(last.mesh.box) - centre_of(box)
        return last.mesh.moved(travel * (time - last.time) / ((last.time - then) or np.inf))

    def _sight(self, sighting: Sighting) -> None:
        """While the face is still, only the first and last sightings are kept."""
        if len(self.sightings) > 1:
            anchor, previous = self.sightings[-2:]
            if all(
                not each.resumed and overlap(each.box, anchor.box) > _STILL for each in (previous, sighting)
            ):
                self.sightings.pop()
        self.sightings.append(sighting)


def _since_jolt(run: list[Snapshot]) -> list[Snapshot]:
    """From the latest jump cut: one large step that holds nearly all the change around it."""
    for place in reversed(range(1, len(run))):
        earlier, before, after = run[max(place - 2, 0)], run[place - 1], run[place]
        step, across = before.likeness(after), earlier.likeness(run[min(place + 1, len(run) - 1)])
        if step < _SMOOTH <= earlier.likeness(before) and across >= step - _JOLT_SLACK:
            return run[place:]
    return run
