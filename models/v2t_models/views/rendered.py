"""Views that are learned from the model's kit, rendered at the view's angle when it is first met."""

from dataclasses import dataclass

import numpy as np

from v2t_models.arrays import Floats
from v2t_models.faces.mesh import Mesh
from v2t_models.faces.pose import facing_of, pose_of, turn_between
from v2t_models.features.observation import Observation, observe
from v2t_models.lip_model import LipModel
from v2t_models.memo import per_model
from v2t_models.results import ViewMapping
from v2t_models.tracking.follow import follow
from v2t_models.tracking.landmarks import FaceView, mesh_shape
from v2t_models.video.frames import Frame
from v2t_models.views.coverage import GRID, GRID_STEP, pose_in
from v2t_models.views.rendering import Viewpoint, turned, with_meshes
from v2t_models.views.view import Lesson, View, labelled_view, learn_view

_MOST_TURN = 72
"""Degrees from the enrolled pose. Past this, most of what the view shows was never filmed."""


@dataclass(frozen=True)
class _Original:
    """A run of the kit."""

    meshes: dict[Frame, Mesh]
    seen: Observation

    @property
    def pose(self) -> Floats:
        pose: Floats = np.median([pose_of(mesh.facing) for mesh in self.meshes.values()], axis=0)
        return pose


def renderable(model: LipModel) -> list[ViewMapping]:
    pose = model.face.baseline.pose
    return [each for each in GRID if model.kit and turn_between(pose_in(each), pose) <= _MOST_TURN]


@per_model(len(GRID))
def rendered_view(model: LipModel, name: ViewMapping) -> View | None:
    """None if the kit shows too little of it. The same model and name give the same view."""
    seed = model.provenance.recipe.seed
    rng, facing = np.random.default_rng(seed), facing_of(pose_in(name))
    labelled: list[FaceView] = []
    lessons: list[Lesson] = []
    for original in _originals(model):
        drawn = turned(original.meshes, _viewpoint(pose_in(name) - original.pose, rng))
        labelled += (
            labelled_view(frame.rgb, mesh_shape(mesh), facing, model.face) for frame, mesh in drawn.items()
        )
        lessons.append(Lesson(original.seen, drawn.keys))
    return learn_view(name, labelled, lessons, seed) if lessons else None


@per_model(1)
def _originals(model: LipModel) -> list[_Original]:
    originals = (
        _Original(dict(with_meshes(frames)), observe(model.face, follow(model.face.tracker, frames)))
        for frames in (run.frames() for run in model.kit)
    )
    return [each for each in originals if each.meshes and each.seen.seen_frames]


def _viewpoint(turn: Floats, rng: np.random.Generator) -> Viewpoint:
    """The exact pose, the true depths of the face and what is behind it are unknown, so they all vary."""
    yaw, pitch = (turn + GRID_STEP * rng.uniform(-0.5, 0.5, 2)).tolist()
    backdrop = int(rng.integers(256)) if rng.random() < 0.5 else None
    return Viewpoint(yaw, pitch, rng.uniform(0.85, 1.15), rng.uniform(0.02, 0.07), backdrop=backdrop)
