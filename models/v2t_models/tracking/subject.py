"""Which face in a frame is the one to follow. The operator decides; this never guesses."""

from collections.abc import Sequence
from typing import Any, Protocol, TypeVar

from v2t_models.errors import InputError
from v2t_models.faces.detector import windows_of
from v2t_models.faces.mesh import Mesh, find_meshes, is_among, mesh_in, meshes_near, refit_mesh
from v2t_models.faces.route import Route
from v2t_models.faces.search import FaceSearch
from v2t_models.geometry import overlap
from v2t_models.results import FaceTrack
from v2t_models.tracking.landmarks import Match
from v2t_models.tracking.own_search import match_near, matches_in
from v2t_models.tracking.tracker import Tracker
from v2t_models.video.frames import Frame

Face = TypeVar("Face", Mesh, Match)

_ON_ROUTE = 0.4
"""The least overlap of the chosen face with the box in which its track expects it."""
_WITNESS_DISTANCE = 0.1
"""Seconds."""


class CrowdError(InputError):
    """Several faces are in view, and none was chosen."""


class Subject(Protocol[Face]):
    def may_be_in(self, frame: Frame) -> bool: ...

    def find(self, frame: Frame, neighbours: Sequence[Frame] = ()) -> Face | None: ...

    def refitted(self, frame: Frame, near: Face) -> Face | None: ...

    def check_alone(self, frame: Frame, face: Face, neighbours: Sequence[Frame]) -> None: ...


class ChosenFace:
    """It is sought only when and where its tracks say."""

    def __init__(self, chosen: Sequence[FaceTrack]) -> None:
        self._route = Route(chosen)

    def may_be_in(self, frame: Frame) -> bool:
        return self._route.box_at(frame.time) is not None

    def find(self, frame: Frame, neighbours: Sequence[Frame] = ()) -> Mesh | None:
        box = self._route.box_at(frame.time)
        if box is None:
            return None
        near = max(meshes_near(frame.picture, box), key=lambda mesh: overlap(mesh.box, box), default=None)
        return self._on_route(frame, near) or self._on_route(frame, mesh_in(frame.picture, box))

    def refitted(self, frame: Frame, near: Mesh) -> Mesh | None:
        return self._on_route(frame, refit_mesh(frame.picture, near)) if self.may_be_in(frame) else None

    def check_alone(self, frame: Frame, face: Mesh, neighbours: Sequence[Frame]) -> None:
        """A chosen face may have company."""

    def _on_route(self, frame: Frame, mesh: Mesh | None) -> Mesh | None:
        box = self._route.box_at(frame.time)
        return mesh if mesh and box and overlap(mesh.box, box) > _ON_ROUTE else None


class OnlyFace:
    """Whatever face is alone in view. `find` and `check_alone` raise `CrowdError` if there are several.

    A face counts however small it is, since the operator may mean that one. It does not count if it is a
    flicker, which the frames around it, its `neighbours`, do not show.
    """

    def __init__(self) -> None:
        self._search = FaceSearch()
        self._faces: list[Mesh] = []

    def may_be_in(self, frame: Frame) -> bool:
        return True

    def find(self, frame: Frame, neighbours: Sequence[Frame] = ()) -> Mesh | None:
        faces = self._in_tiles(frame) if len(windows_of(frame.picture)) > 1 else find_meshes(frame.picture)
        return self._alone(frame, faces, neighbours)

    def refitted(self, frame: Frame, near: Mesh) -> Mesh | None:
        return refit_mesh(frame.picture, near)

    def check_alone(self, frame: Frame, face: Mesh, neighbours: Sequence[Frame]) -> None:
        self._alone(frame, [face, *self._search.new_faces(frame, [face])], neighbours)

    def _in_tiles(self, frame: Frame) -> list[Mesh]:
        """A face that seems newly alone is worth a search of all that has changed."""
        known: list[Mesh] = []
        for earlier in self._faces:
            if (mesh := refit_mesh(frame.picture, earlier)) and not is_among(mesh.box, known):
                known.append(mesh)
        faces = known + self._search.new_faces(frame, known)
        if len(faces) == 1 and not len(known) == len(self._faces) == 1:
            faces += self._search.new_faces(frame, faces, thorough=True)
        return faces

    def _alone(self, frame: Frame, faces: list[Mesh], neighbours: Sequence[Frame]) -> Mesh | None:
        if len(faces) > max(len(self._faces), 1):
            faces = [face for face in faces if _lasts(self, face, frame, neighbours)]
        self._faces = faces
        return _only(frame, faces)


class UnaidedFace:
    """The chosen face or the only one, as the person's own model finds it, with no generic model."""

    def __init__(self, tracker: Tracker, chosen: Sequence[FaceTrack]) -> None:
        self._tracker = tracker
        self._route = Route(chosen) if chosen else None

    def may_be_in(self, frame: Frame) -> bool:
        return self._route is None or self._route.box_at(frame.time) is not None

    def find(self, frame: Frame, neighbours: Sequence[Frame] = ()) -> Match | None:
        if not self.may_be_in(frame):
            return None
        box = self._route.box_at(frame.time) if self._route else None
        return self._alone(frame, matches_in(self._tracker, frame.picture, box=box), neighbours)

    def refitted(self, frame: Frame, near: Match) -> Match | None:
        match = match_near(self._tracker, frame.picture, near.points) if self.may_be_in(frame) else None
        return match if match and self._on_route(frame, match) else None

    def check_alone(self, frame: Frame, face: Match, neighbours: Sequence[Frame]) -> None:
        if not self._route:
            self._alone(frame, [face, *matches_in(self._tracker, frame.picture, [face])], neighbours)

    def _on_route(self, frame: Frame, match: Match) -> bool:
        box = self._route.box_at(frame.time) if self._route else None
        return box is None or overlap(match.box, box) > _ON_ROUTE

    def _alone(self, frame: Frame, faces: list[Match], neighbours: Sequence[Frame]) -> Match | None:
        faces = [face for face in faces if self._on_route(frame, face)]
        if len(faces) > 1:
            faces = [face for face in faces if _lasts(self, face, frame, neighbours)]
        return _only(frame, faces)


def subject_of(chosen: Sequence[FaceTrack], tracker: Tracker | None = None) -> Subject[Any]:
    """The generic model finds the face, unless the `tracker` is one that does so itself."""
    if tracker and tracker.template is not None:
        return UnaidedFace(tracker, chosen)
    return ChosenFace(chosen) if chosen else OnlyFace()


def _only(frame: Frame, faces: Sequence[Face]) -> Face | None:
    if len(faces) > 1:
        detail = f"{len(faces)} faces are in view at {frame.time:.1f} s, and none was chosen."
        raise CrowdError("face_not_chosen", detail)
    return faces[0] if faces else None


def _lasts(subject: Subject[Face], face: Face, frame: Frame, neighbours: Sequence[Frame]) -> bool:
    """With no frame near enough to say otherwise, it does."""
    witnesses = [other for other in neighbours if 0 < abs(other.time - frame.time) <= _WITNESS_DISTANCE]
    return not witnesses or any(subject.refitted(other, face) for other in witnesses)
