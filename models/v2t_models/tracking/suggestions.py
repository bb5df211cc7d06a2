"""Frames that are worth an operator's marking, with the generic model's landmarks as a start."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TypeVar

import numpy as np

from v2t_models.errors import InputError
from v2t_models.geometry import inverted, transformed
from v2t_models.progress import Progress, counted, unreported
from v2t_models.segmentation.takes import Recording
from v2t_models.tracking.key_frames import far_apart
from v2t_models.tracking.landmarks import eye_level_pose, whole_mesh_shape
from v2t_models.tracking.marks import checked_points
from v2t_models.tracking.points import Suggestion
from v2t_models.tracking.subject import subject_of
from v2t_models.video.frames import frame_at

Item = TypeVar("Item")

_LOOKS = 4
"""Frames that are looked at for each one that is suggested."""


def suggest_key_frames(recording: Recording, count: int, progress: Progress = unreported) -> list[Suggestion]:
    """In order of time. They differ most in shape or, where too few have landmarks, are spread evenly."""
    first, stop = np.searchsorted(recording.video.index.times, [recording.start, recording.end]).tolist()
    looked = []
    for number in counted(_spread(range(first, stop), _LOOKS * count), progress):
        with suppress(InputError):
            looked.append(_looked_at(recording, number))
    chosen = [each for each in looked if each.points]
    if len(chosen) > count:
        shapes = (np.array(each.points) for each in chosen)
        upright = [transformed(inverted(eye_level_pose(shape)), shape) for shape in shapes]
        chosen = [chosen[place] for place in set(far_apart(upright, count, seed=0))]
    chosen += _spread([each for each in looked if not each.points], count - len(chosen))
    return sorted(chosen, key=lambda each: each.frame)


def _looked_at(recording: Recording, number: int) -> Suggestion:
    frame = frame_at(recording.video, number)
    height, width = frame.rgb.shape[:2]
    with suppress(InputError):
        if mesh := subject_of(recording.faces).find(frame):
            points = [(x, y) for x, y in whole_mesh_shape(mesh).tolist()]
            return Suggestion(number, frame.time, checked_points(points, width, height))
    return Suggestion(number, frame.time, None)


def _spread(items: Sequence[Item], count: int) -> list[Item]:
    count = min(count, len(items))
    return [items[(2 * place + 1) * len(items) // (2 * count)] for place in range(count)]
