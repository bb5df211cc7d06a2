"""Where some tracks expect their face, at any time."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise

from v2t_models.results import Box, FaceTrack

_SAME_TIME = 0.001
"""Seconds."""


class Route:
    def __init__(self, tracks: Sequence[FaceTrack]) -> None:
        self._tracks = tracks

    def box_at(self, time: float) -> Box | None:
        """None outside the tracks, and wherever the face was out of sight."""
        return next(filter(None, (_box_at(track, time) for track in self._covering(time))), None)

    def is_sighting(self, time: float) -> bool:
        return any(
            track.sightings[_next(track, time)].time <= time + _SAME_TIME for track in self._covering(time)
        )

    def _covering(self, time: float) -> list[FaceTrack]:
        return [track for track in self._tracks if track.start - _SAME_TIME <= time <= track.end + _SAME_TIME]


def first_clash(tracks: Sequence[FaceTrack]) -> float | None:
    """When two of the tracks are first in sight together, and so cannot be one person.

    One track may lie in a stretch in which another is out of sight.
    """
    spans = sorted(span for track in tracks for span in _in_sight(track))
    return next((start for (_, end), (start, _) in pairwise(spans) if start < end - _SAME_TIME), None)


def _in_sight(track: FaceTrack) -> Iterator[tuple[float, float]]:
    start = track.start
    for before, after in pairwise(track.sightings):
        if after.resumed:
            yield start, before.time
            start = after.time
    yield start, track.end


def _next(track: FaceTrack, time: float) -> int:
    """The place of the first sighting at or after `time`, or of the last."""
    sightings = track.sightings
    return bisect_left(sightings, time - _SAME_TIME, hi=len(sightings) - 1, key=lambda each: each.time)


def _box_at(track: FaceTrack, time: float) -> Box | None:
    place = _next(track, time)
    before, after = track.sightings[place - 1], track.sightings[place]
    if place == 0 or after.time <= time + _SAME_TIME:
        return after.box
    if after.resumed:
        return None
    share = (time - before.time) / (after.time - before.time)
    x, y, width, height = (old + share * (new - old) for old, new in zip(before.box, after.box, strict=True))
    return x, y, width, height
