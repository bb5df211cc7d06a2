"""Views of the face from all through the enrolment, and the tracker that learns from them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from v2t_models.errors import InputError
from v2t_models.progress import Progress, part
from v2t_models.recipe import Recipe
from v2t_models.segmentation.leaving_out import each_usable
from v2t_models.segmentation.takes import Take
from v2t_models.tracking.key_frames import choose_key_frames, labelled_views, typical_views
from v2t_models.tracking.landmarks import FaceView
from v2t_models.tracking.marked_frames import MarkedFrame, marked_frames, must_go_unaided, unaided_key_frames
from v2t_models.tracking.tracker import Tracker, train_tracker

_SAMPLED_TAKES = 200
_SAMPLED_VIEWS = 1500


@dataclass(frozen=True)
class Sample:
    views: list[FaceView]
    """From all through the enrolment, with first landmarks."""
    clearest: Take
    """The take that gave the most views."""
    tracker: Tracker
    key_frames: tuple[str, ...]
    """The names of the operator's marks that the tracker learned from."""


def sample_enrolment(takes: Sequence[Take], recipe: Recipe, progress: Progress) -> Sample:
    """The generic model labels the views, and the tracker learns from some of them and from any marks.

    Where the generic model is not to be used, the tracker learns from the marks alone, and labels the views.
    """
    marked = marked_frames(takes)
    names, seed = tuple(each.name for each in marked), recipe.seed
    first, second = part(progress, 0, 0.5), part(progress, 0.5, 1)
    if must_go_unaided(marked, recipe):
        tracker = train_tracker(unaided_key_frames(marked, seed), seed, first, recipe.tracker, unaided=True)
        return Sample(*_labelled(takes, tracker, marked, second), tracker, names)
    views, clearest = _labelled(takes, None, marked, first)
    upright = np.mean([view.shape for view in views], axis=0)
    key_frames = choose_key_frames(views, seed, [each.view(upright) for each in marked])
    return Sample(views, clearest, train_tracker(key_frames, seed, second, recipe.tracker), names)


def _labelled(
    takes: Sequence[Take], unaided: Tracker | None, marked: Sequence[MarkedFrame], progress: Progress
) -> tuple[list[FaceView], Take]:
    """The views, none of them of a marked frame, and the take that gave the most."""
    chosen = takes[:: -(-len(takes) // _SAMPLED_TAKES)]

    def sample(take: Take, _: int) -> tuple[list[FaceView], Take]:
        interval = take.seconds * len(chosen) / _SAMPLED_VIEWS
        times = {each.time for each in marked if each.recording == take.name}
        frames = (frame for frame in take.frames() if frame.time not in times)
        if views := labelled_views(frames, interval, take.recording.faces, unaided):
            return views, take
        raise InputError("no_face", "No face was found.")

    sampled, _ = each_usable(sample, chosen, progress)
    clearest = max(sampled, key=lambda each: len(each[0]))[1]
    return typical_views([view for views, _ in sampled for view in views]), clearest
