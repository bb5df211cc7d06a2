"""Which faces a clip shows, and when. Faces are linked by continuity alone, never by who they are."""

from collections.abc import Sequence

from v2t_models.faces.description import Description, SurveyedFace
from v2t_models.faces.linking import Linker, looks
from v2t_models.faces.mesh import Mesh
from v2t_models.faces.trail import Trail
from v2t_models.progress import Progress, unreported
from v2t_models.video.frames import Frame, read_frames
from v2t_models.video.source import Video

_FLICKER = 0.1
"""Seconds. A shorter track is a false detection, or a face of no use."""


def survey(video: Video, progress: Progress = unreported) -> tuple[SurveyedFace, ...]:
    """In order of appearance, then from left to right."""
    surveyor, faces = Surveyor(), []
    for frames in looks(read_frames(video, progress=progress)):
        surveyor.look(frames)
        faces += surveyor.finish_ended()
    faces += [surveyor.finish(trail) for trail in surveyor.trails]
    lasting = (face for face in faces if face.track.end - face.track.start >= _FLICKER)
    return tuple(sorted(lasting, key=lambda face: (face.track.start, face.track.box)))


class Surveyor:
    """Links faces, and describes each as it goes."""

    def __init__(self) -> None:
        self._linker = Linker()
        self._descriptions: dict[Trail, Description] = {}
        self._previous: Sequence[Frame] = ()

    @property
    def trails(self) -> Sequence[Trail]:
        """Those that may yet go on, oldest first."""
        return self._linker.trails

    def look(self, frames: Sequence[Frame], given: Sequence[Mesh] = ()) -> None:
        """As `Linker.look`."""
        self._linker.look(frames, given)
        for trail in self.trails:
            if trail.in_sight:
                self._descriptions.setdefault(trail, Description()).add([*self._previous, *frames], trail.last)
        self._previous = frames[-1:]

    def finish(self, trail: Trail) -> SurveyedFace:
        return self._descriptions.pop(trail).finished(trail.sightings)

    def finish_ended(self) -> list[SurveyedFace]:
        return [self.finish(trail) for trail in list(self._descriptions) if trail not in self.trails]
