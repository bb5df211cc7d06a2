"""Linking the faces of one look to those of the next. In doubt, a track ends."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from v2t_models.faces.continuity import JOLTED, LOOK_INTERVAL, STEADY, Snapshot, snapshot, snapshot_near
from v2t_models.faces.mesh import Mesh, is_among, meshes_near
from v2t_models.faces.search import FaceSearch
from v2t_models.faces.trail import Trail
from v2t_models.geometry import overlap
from v2t_models.video.frames import Frame

_LOOKS_HELD = 6
"""A face that the search finds late is traced back through these."""
_TOUCHING = 0.05
"""The overlap at which one face may start to hide another."""


def looks(frames: Iterable[Frame]) -> Iterator[list[Frame]]:
    """The frames in groups, each ending with one to look at: one every `LOOK_INTERVAL`, and the last."""
    due, group = 0.0, []
    for frame in frames:
        group.append(frame)
        if frame.time >= due:
            yield group
            due, group = frame.time + LOOK_INTERVAL, []
    if group:
        yield group


class Linker:
    """Frames between looks are opened only where a face comes, goes or moves too fast."""

    def __init__(self) -> None:
        self.trails: list[Trail] = []
        """Those that may yet go on, oldest first."""
        self._ended: list[Snapshot] = []
        self._earlier: list[Frame] = []
        self._search = FaceSearch()

    def look(self, frames: Sequence[Frame], given: Sequence[Mesh] = ()) -> None:
        """Takes one of the `looks`. The `given` faces are known to be in its last frame."""
        frame, strangers = frames[-1], list(given)
        self._end([trail for trail in self.trails if trail.has_lapsed(frame.time)])
        claims = {trail: found for trail in self.trails if (found := self._sought(trail, frames, strangers))}
        self._settle(claims)
        for trail in self.trails:
            self._extend(trail, claims.get(trail), frames)
        self._end([trail for trail in self.trails if not trail.in_sight and self._is_hidden(trail)])
        known = [trail.last.mesh for trail in self.trails if trail.in_sight]
        for mesh in strangers + self._search.new_faces(frame, known + strangers):
            if not is_among(mesh.box, known):
                known.append(mesh)
                self.trails.append(Trail(self._traced_back(snapshot(frame, mesh), frames)))
        self._earlier = [*self._earlier, frame][-_LOOKS_HELD:]
        self._ended = [last for last in self._ended if last.time >= self._earlier[0].time]

    def _sought(self, trail: Trail, frames: Sequence[Frame], strangers: list[Mesh]) -> Snapshot | None:
        """The trail's face at this look. Other faces that are met on the way join the `strangers`."""
        frame, contested = frames[-1], bool(self._touching(trail))
        found = _continuation(trail, frame, contested)
        if not found and trail.in_sight and not self._is_hidden(trail) and _stepped(trail, frames[:-1]):
            found = _continuation(trail, frame, contested)
        if found:
            return found
        for mesh in meshes_near(frame.picture, trail.expected(frame.time).box):
            if trail.accepts(found := snapshot(frame, mesh), contested):
                return found
            strangers.append(mesh)
        return None

    def _settle(self, claims: dict[Trail, Snapshot]) -> None:
        """Where two trails claim one face, rivals both end, and others become one."""
        for older, younger in combinations(claims, 2):
            if younger in self.trails and is_among(claims[older].mesh.box, [claims[younger].mesh]):
                if older in self.trails and not _are_rivals(older, younger):
                    older.absorb(younger)
                    self.trails.remove(younger)
                else:
                    self._end([older, younger])

    def _extend(self, trail: Trail, found: Snapshot | None, frames: Sequence[Frame]) -> None:
        if found is None:
            trail.in_sight = False
            return
        for each in [found] if trail.in_sight else self._traced_back(found, frames, trail.last.time):
            trail.add(each)
        trail.undo_fade()

    def _traced_back(self, found: Snapshot, frames: Sequence[Frame], after: float = -1.0) -> list[Snapshot]:
        """In order, from where the face first shows up to `found`. It takes nothing from another track."""
        others = [*self._ended, *(trail.last for trail in self.trails)]
        traced = [found]
        for frame in reversed([*self._earlier, *frames[:-1]]):
            step = snapshot_near(frame, traced[0].mesh) if frame.time > after else None
            if not step or step.likeness(traced[0]) < STEADY or step.likeness(found) < JOLTED:
                break
            if any(last.time >= step.time and _touch(last, step) for last in others):
                break
            traced.insert(0, step)
        return traced

    def _touching(self, trail: Trail) -> list[Trail]:
        return [other for other in self.trails if other is not trail and _touch(other.last, trail.last)]

    def _is_hidden(self, trail: Trail) -> bool:
        """Whether another person may be in front of it."""
        return any(_are_rivals(trail, other) for other in self._touching(trail))

    def _end(self, trails: Sequence[Trail]) -> None:
        self._ended += [trail.last for trail in trails]
        self.trails = [trail for trail in self.trails if trail not in trails]


def _continuation(trail: Trail, frame: Frame, contested: bool) -> Snapshot | None:
    found = snapshot_near(frame, trail.expected(frame.time))
    return found if found and trail.accepts(found, contested) else None


def _stepped(trail: Trail, frames: Sequence[Frame]) -> bool:
    """Extend the trail frame by frame, and say whether it lasted."""
    for frame in frames:
        if not (found := _continuation(trail, frame, contested=True)):
            trail.in_sight = False
            return False
        trail.add(found)
    return True


def _are_rivals(first: Trail, second: Trail) -> bool:
    """Tracks that overlap in time may be two people."""
    return first.start <= second.last.time and second.start <= first.last.time


def _touch(first: Snapshot, second: Snapshot) -> bool:
    return overlap(first.mesh.box, second.mesh.box) > _TOUCHING
