"""Which faces a clip shows, and when. Faces are linked by position alone, never by who they are."""

from collections.abc import Iterable, Iterator

import numpy as np

from v2t_models.faces.mesh import Mesh, find_meshes
from v2t_models.geometry import overlap
from v2t_models.progress import Progress, unreported
from v2t_models.results import Box, FaceTrack, Sighting
from v2t_models.video.frames import Frame, read_frames
from v2t_models.video.source import Video

_INTERVAL = 0.2
"""Seconds between looks."""
_LONGEST_ABSENCE = 1.0
"""Seconds. A face that comes back later may be somebody else's, so it starts a new track."""
SAME_PLACE = 0.3
"""The least overlap of two boxes that hold one face."""
_RESTING_PERCENTILE = 20

_Seen = list[tuple[float, Mesh]]


def survey(video: Video, progress: Progress = unreported) -> tuple[FaceTrack, ...]:
    """Tracks in order of appearance, then from left to right."""
    ended: list[FaceTrack] = []
    active: list[_Seen] = []
    for frame in _looks(read_frames(video, progress=progress)):
        ended += [_track(seen) for seen in active if frame.time - seen[-1][0] > _LONGEST_ABSENCE]
        active = [seen for seen in active if frame.time - seen[-1][0] <= _LONGEST_ABSENCE]
        _extend(active, frame.time, find_meshes(frame.rgb))
    return tuple(sorted([*ended, *map(_track, active)], key=lambda track: (track.start, track.box)))


def expected_box(track: FaceTrack, time: float) -> Box | None:
    """Where the track's face is at `time`, or None if the track does not cover it."""
    if not track.start - _INTERVAL <= time <= track.end + _INTERVAL:
        return None
    return min(track.sightings, key=lambda sighting: abs(sighting.time - time)).box


def _looks(frames: Iterable[Frame]) -> Iterator[Frame]:
    """A frame every `_INTERVAL`, and the last one."""
    due, unseen = 0.0, None
    for frame in frames:
        unseen = frame
        if frame.time >= due:
            due, unseen = frame.time + 0.99 * _INTERVAL, None
            yield frame
    if unseen:
        yield unseen


def _extend(active: list[_Seen], time: float, meshes: list[Mesh]) -> None:
    """Continue a track only where it and a face match each other and nothing else."""
    matches = np.array(
        [[overlap(seen[-1][1].box, mesh.box) > SAME_PLACE for seen in active] for mesh in meshes], bool
    ).reshape(len(meshes), len(active))
    for mesh, row in zip(meshes, matches, strict=True):
        if row.sum() == 1 and matches[:, row].sum() == 1:
            active[int(row.argmax())].append((time, mesh))
        else:
            active.append([(time, mesh)])


def _track(seen: _Seen) -> FaceTrack:
    lip_height = float(np.percentile([mesh.lip_height for _, mesh in seen], _RESTING_PERCENTILE))
    sightings = tuple(Sighting(time, mesh.box) for time, mesh in seen)
    return FaceTrack(sightings[0].box, sightings[0].time, sightings[-1].time, lip_height, sightings)
