"""Which validation speaks for a clip: the rungs whose conditions are most like its own, or none."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from v2t_models.arrays import Floats
from v2t_models.confidence.calibration import mixed
from v2t_models.confidence.fit import UNMEASURED_FIT, UsualFit
from v2t_models.faces.pose import turn_between
from v2t_models.limits import MIN_WORDS
from v2t_models.results import Basis, Conditions, ViewMapping
from v2t_models.validation.rung import UNMEASURED_SPOTTING, Rung, Spotting
from v2t_models.views.coverage import REACH, pose_in

UNVALIDATED = 0.45
"""The most confidence that there can be in footage which nothing speaks for."""

_TOLERANCE = np.array([0.25, 0.35, 0.35])
"""In the logarithms of true size, picture rate and noise: differences that matter about equally."""
_FURTHEST = 2.5
_LEAST_SHARE = 0.2
_MOST_TURN = 15
"""Degrees more than a rung's."""
_MOST_FACE_MISFIT = 0.06
"""More than a rung's."""
_WORDS_IN_A_VIEW = MIN_WORDS // 2

_TOO_LITTLE = f"The enrolment was too short to hold out {MIN_WORDS} words. Enrol more, in six takes or more."
_REMEDY = "Score footage with known words from this camera."
_OTHER_VIEW = f"Too little footage with known words has been scored from this view. {_REMEDY}"
_CAMERA_UNUSED = (
    "The camera's own validation was not used, since this clip measures worse than its footage or is seen "
    "from another angle."
)
_SOURCES = {"rendered": "learned from the enrolment, rendered", "paired": "learned from real pairs"}


@dataclass(frozen=True)
class Footing:
    shares: tuple[tuple[float, Rung], ...]
    """They add up to 1, if there are any."""
    doubt: str = ""
    """Why not even these speak for the clip."""
    note: str = ""
    camera: bool = False

    @property
    def ceiling(self) -> float:
        return UNVALIDATED if self.doubt else 1.0

    @property
    def usual(self) -> UsualFit:
        if not self.shares:
            return UNMEASURED_FIT
        return UsualFit(self.mean(lambda rung: rung.usual.middle), self.mean(lambda rung: rung.usual.spread))

    @cached_property
    def spotting(self) -> Spotting:
        if not self.shares:
            return UNMEASURED_SPOTTING
        return Spotting(
            mixed((share, rung.spotting.enrolled) for share, rung in self.shares),
            mixed((share, rung.spotting.spelled) for share, rung in self.shares),
        )

    def mean(self, figure: Callable[[Rung], float]) -> float:
        return sum(share * figure(rung) for share, rung in self.shares)

    def basis(self, words: int | None = None, interval: tuple[float, float] | None = None) -> Basis:
        """`words` is how many known words were used, if not all."""
        if self.doubt:
            return unvalidated(self.doubt)
        words = words or min(rung.row.words for _, rung in self.shares)
        if self.camera:
            detail = f"Measured on {words} known words from the real camera. {self.note}"
            return Basis("camera", detail.strip(), words, interval)
        names = " and ".join(f"'{rung.row.name}'" for _, rung in self.shares)
        detail = (
            f"Simulated: measured on {words} held-out words of the enrolment, on the ladder at {names}. "
            "It holds for speech like the enrolment's. Another day, camera or subject may read worse."
        )
        return Basis("simulated", f"{detail} {self.note}".strip(), words, interval)


def unvalidated(doubt: str) -> Basis:
    return Basis("none", f"Not validated, so confidences are lowered. {doubt}")


def footing_of(ladder: tuple[Rung, ...], clip: Conditions | None, camera: Rung | None = None) -> Footing:
    """`camera` is what the operator says that the clip is from. It is not used for a worse clip,
    or for one that is seen from another angle."""
    if clip and camera and _same_view(clip, camera) and not _doubt(clip, [camera]):
        return Footing(((1.0, camera),), note=_mapped(clip), camera=True)
    if not ladder or not clip:
        return Footing((), f"{_TOO_LITTLE} {_mapped(clip)}".strip() if clip else "There is no face.")
    places = np.array([_place(rung.row.conditions) for rung in ladder])
    # Footage that is better than the enrolment reads no better.
    distances = np.square(np.maximum(_place(clip), places[0]) - np.maximum(places, places[0])).sum(axis=1)
    weights = np.exp(distances.min() - distances)
    near = [place for place in np.argsort(-weights)[:2].tolist() if weights[place] >= _LEAST_SHARE]
    shares = tuple((float(weights[place] / weights[near].sum()), ladder[place]) for place in near)
    doubt = f"{_mapped(clip)} {_OTHER_VIEW}" if clip.mappings else _doubt(clip, list(ladder))
    return Footing(shares, doubt, _CAMERA_UNUSED * bool(camera))


def _same_view(clip: Conditions, camera: Rung) -> bool:
    """The camera's words were seen at the clip's pose, and enough of them near that of each mapping."""

    def words_near(mapping: ViewMapping) -> int:
        return sum(
            len(take.words)
            for take in camera.takes
            if (own := take.clip.conditions)
            and own.mappings
            and turn_between(pose_in(own), pose_in(mapping)) <= REACH
        )

    alike = turn_between(pose_in(clip), pose_in(camera.row.conditions)) <= _MOST_TURN
    return bool(alike) and all(words_near(each) >= _WORDS_IN_A_VIEW for each in clip.mappings)


def _mapped(clip: Conditions) -> str:
    views = (
        f"yaw {each.yaw_degrees:g} and pitch {each.pitch_degrees:g} degrees ({_SOURCES[each.source]})"
        for each in clip.mappings
    )
    return f"It was read through a mapping from {' and from '.join(views)}." if clip.mappings else ""


def _doubt(clip: Conditions, rungs: list[Rung]) -> str:
    known = [rung.row.conditions for rung in rungs]
    if clip.turn_degrees > max(each.turn_degrees for each in known) + _MOST_TURN:
        return f"No footage with known words shows the head at this angle. {_REMEDY}"
    if min(np.linalg.norm(np.maximum(_place(clip) - _place(each), 0)) for each in known) > _FURTHEST:
        return f"No footage with known words is as small, slow or noisy as this. {_REMEDY}"
    if clip.face_misfit > max(each.face_misfit for each in known) + _MOST_FACE_MISFIT:
        return (
            "The pictures are unlike any footage with known words, as they can be in other light or after a "
            f"change of appearance. That says nothing about who is in them. {_REMEDY}"
        )
    return ""


def _place(conditions: Conditions) -> Floats:
    """Higher is worse. Noise below a clean camera's makes no difference."""
    faults = (
        1 / conditions.true_lip_height_px,
        1 / min(conditions.pictures_per_second, 25),
        max(conditions.noise, 0.04),
    )
    place: Floats = np.log(faults) / _TOLERANCE
    return place
