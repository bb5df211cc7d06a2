"""Leaving out a face that shows in the chosen one's place too briefly for the survey to have seen it.

The survey looks every `LOOK_INTERVAL`. So an unbroken run of pictures that is as long, within a track, holds
one in which it saw the track's own face. A shorter run is trusted if it holds a sighting, or if it takes up
the picture that was last trusted.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from v2t_models.arrays import Floats
from v2t_models.faces.continuity import LOOK_INTERVAL, STEADY, face_pattern
from v2t_models.faces.route import Route
from v2t_models.results import FaceTrack
from v2t_models.tracking.landmarks import RIGID, FaceView

Item = TypeVar("Item")

_LONGEST_WAIT = 1.0
"""Seconds for which a run that has no more pictures is held back."""


def without_flashes(
    frames: Iterable[tuple[Item, float, FaceView | None]], chosen: Sequence[FaceTrack]
) -> Iterator[tuple[Item, bool]]:
    """Takes each item with its time and face, and gives it back, in order, with whether to trust it."""
    route = Route(chosen)
    trusted: Floats | None = None
    latest: Floats | None = None
    run: list[Item] = []
    began = 0.0
    for item, time, view in frames:
        pattern = face_pattern(view.picture, view.shape[RIGID]) if view else None
        if run and (time - began > _LONGEST_WAIT if pattern is None else not _steady(latest, pattern)):
            yield from ((held, False) for held in run)
            run = []
        began = began if run else time
        run.append(item)
        if pattern is None:
            sure = len(run) == 1
        else:
            latest = pattern
            sure = _steady(trusted, pattern) or time - began >= LOOK_INTERVAL or route.is_sighting(time)
            trusted = pattern if sure else trusted
        if sure:
            yield from ((held, True) for held in run)
            run = []
    yield from ((held, False) for held in run)


def _steady(before: Floats | None, after: Floats) -> bool:
    return before is not None and bool(before @ after >= STEADY)
