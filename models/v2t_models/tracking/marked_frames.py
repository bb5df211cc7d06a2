"""The operator's key frames in training: beside the generic model's, or with no generic model at all."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from v2t_models.arrays import Floats, Image
from v2t_models.errors import InputError
from v2t_models.faces.mesh import meshes_near
from v2t_models.geometry import box_around, inverted, transformed
from v2t_models.language.text import some_of
from v2t_models.recipe import Recipe
from v2t_models.segmentation.takes import Take
from v2t_models.tracking.follow import agrees
from v2t_models.tracking.landmarks import FaceView, rigid_pose, upright_pose, view_of
from v2t_models.tracking.marks import shape_of
from v2t_models.tracking.points import FEWEST_KEY_FRAMES, Marks, check_key_frames, too_few
from v2t_models.tracking.shape_model import aligned
from v2t_models.video.frames import frame_at
from v2t_models.video.source import Video

_MOST_UNLIKE = 12.0
"""Pixels of the view: the mean distance of a key frame's landmarks from the usual ones."""


@dataclass(frozen=True)
class MarkedFrame:
    """It is decoded again whenever it is wanted, since many large pictures would not fit in memory."""

    recording: str
    video: Video
    marks: Marks

    @property
    def name(self) -> str:
        return self.marks.name

    @property
    def time(self) -> float:
        return float(self.video.index.times[self.marks.frame])

    def view(self, upright: Floats) -> FaceView:
        """As a tracker whose mean shape is `upright` would see it."""
        shape = shape_of(self.marks.points)
        return view_of(self._picture(), shape, rigid_pose(upright, shape))

    def suits_generic_model(self) -> bool:
        """Whether the generic model finds this face, and places it as the operator does."""
        rgb, shape = self._picture(), shape_of(self.marks.points)
        view = view_of(rgb, shape, upright_pose(shape))
        return any(agrees(view, mesh) for mesh in meshes_near(rgb, box_around(shape)))

    def _picture(self) -> Image:
        return frame_at(self.video, self.marks.frame).rgb


def marked_frames(takes: Sequence[Take]) -> list[MarkedFrame]:
    """Of the recordings that the takes are from."""
    recordings = {take.name: take.recording for take in takes}.values()
    return [MarkedFrame(each.name, each.video, marks) for each in recordings for marks in each.marks]


def must_go_unaided(marked: Sequence[MarkedFrame], recipe: Recipe) -> bool:
    """The generic model cannot start or check a tracker on a face that it misses, or places otherwise."""
    check_key_frames(len(marked), recipe)
    if recipe.landmarks == "operator":
        return True
    if recipe.tracker == "generic" or 2 * sum(each.suits_generic_model() for each in marked) >= len(marked):
        return False
    if len(marked) < FEWEST_KEY_FRAMES:
        cause = "The generic model misses or misplaces the face in most marked frames. Training without it"
        raise too_few(cause, len(marked))
    return True


def unaided_key_frames(marked: Sequence[MarkedFrame], seed: int) -> list[FaceView]:
    """Shuffled. They must all show the face from about one side."""
    shapes = [shape_of(each.marks.points) for each in marked]
    upright = np.median([transformed(inverted(upright_pose(shape)), shape) for shape in shapes], axis=0)
    distances = [np.linalg.norm(aligned(shape, upright) - upright, axis=1).mean() for shape in shapes]
    if odd := [each.name for each, far in zip(marked, distances, strict=True) if far > _MOST_UNLIKE]:
        detail = (
            f"These key frames are unlike the rest in shape: {some_of(odd)}. Mark one view of the face only."
        )
        raise InputError("key_frames_differ", detail)
    return [marked[place].view(upright) for place in np.random.default_rng(seed).permutation(len(marked))]
