"""The landmarks as an operator marks them: their names, and how the ones left out are placed.

Right and left are the person's own, so the right eye is on the left of the picture.
"""

from dataclasses import dataclass

import numpy as np

from v2t_models.arrays import Floats
from v2t_models.tracking.landmarks import SUB_MODELS, upright_pose


@dataclass(frozen=True)
class Landmark:
    name: str
    ibug: dict[int, float]
    """Its place as a weighted sum of points of the 68-point iBUG layout, which are numbered from 1."""
    half_width: float = 0.0
    """How far a usual face has it from the midline, in pixels of the view. The right side's is negative."""
    between: dict[str, float] | None = None
    """If it marks no feature, and so may be left out: its usual place, as a weighted sum of others."""

    @property
    def twin(self) -> str:
        return self.name.replace(*(("right", "left") if self.half_width < 0 else ("left", "right")))


def _pair(
    name: str, half_width: float, right: dict[int, float], between: dict[str, float] | None = None
) -> tuple[Landmark, Landmark]:
    def sided(side: str, sign: int, ibug: dict[int, float]) -> Landmark:
        blend = between and {other.format(side): weight for other, weight in between.items()}
        return Landmark(name.format(side), ibug, sign * half_width, blend)

    return sided("right", -1, right), sided("left", 1, {_IBUG_TWINS[key]: it for key, it in right.items()})


_IBUG_TWINS = {2: 16, 5: 13, 7: 11, 18: 27, 20: 25, 22: 23, 32: 36, 37: 46, 38: 45, 39: 44, 40: 43, 41: 48}
_IBUG_TWINS |= {42: 47, 49: 55, 50: 54, 51: 53, 59: 57, 60: 56, 62: 64, 68: 66}
_CORNER, _WING, _JAW, _CHIN = "{} mouth corner", "{} nose wing", "{} jaw angle", "{} chin side"
_WINGS = _pair(_WING, 12.5, {32: 1})
_UPPER_OUTER = _pair("{} upper lip, outer", 14.5, {50: 1})
_UPPER_PEAK = _pair("{} upper lip, peak", 5.5, {51: 1})
_LOWER_OUTER = _pair("{} lower lip, outer", 14.5, {60: 1})
_LOWER_INNER = _pair("{} lower lip, near middle", 5.5, {59: 1})

LAYOUT = (
    *_pair("{} eye, outer corner", 32, {37: 1}),
    *_pair("{} eye, inner corner", 13, {40: 1}),
    Landmark("nose bridge, top", {28: 1}),
    Landmark("nose bridge, middle", {29: 0.3, 30: 0.7}),
    _WINGS[0],
    Landmark("nose base", {34: 1}),
    _WINGS[1],
    Landmark("upper lip, top", {52: 1}),
    Landmark("lower lip, bottom", {58: 1}),
    *_pair(_CORNER, 19, {49: 1}),
    _UPPER_OUTER[0],
    *_UPPER_PEAK,
    _UPPER_OUTER[1],
    _LOWER_OUTER[1],
    *_LOWER_INNER[::-1],
    _LOWER_OUTER[0],
    Landmark("upper lip, inner edge", {63: 1}),
    Landmark("lower lip, inner edge", {67: 1}),
    *_pair("{} upper lip, inner edge", 8, {62: 1}),
    *_pair("{} lower lip, inner edge", 8, {68: 1})[::-1],
    *_pair("{} cheek", 31, {}, {_CORNER: 0.35, _WING: 0.17, "{} face edge": 0.2, _JAW: 0.28}),
    *_pair("{} lower cheek", 27, {}, {_CORNER: 0.35, _JAW: 0.15, _CHIN: 0.5}),
    *_pair("{} chin pad", 17, {}, {_CHIN: 0.65, "chin, bottom": 0.35}),
    Landmark("chin pad, middle", {}, between={"lower lip, bottom": 0.15, "chin, bottom": 0.85}),
    *_pair("{} upper eyelid", 24, {38: 0.5, 39: 0.5}),
    *_pair("{} lower eyelid", 24, {41: 0.5, 42: 0.5}),
    *_pair("{} eyebrow, outer end", 40, {18: 1}),
    *_pair("{} eyebrow, middle", 29, {20: 1}),
    *_pair("{} eyebrow, inner end", 9, {22: 1}),
    Landmark("nose tip", {31: 1}),
    *_pair("{} face edge", 49, {2: 1}),
    *_pair(_JAW, 43, {5: 1}),
    *_pair(_CHIN, 27, {7: 1}),
    Landmark("chin, bottom", {9: 1}),
)
"""In the order of a whole shape."""
PLACES = {landmark.name: place for place, landmark in enumerate(LAYOUT)}
TWINS = np.array([PLACES[landmark.twin] for landmark in LAYOUT])
"""Each landmark's mirror image. One on the midline is its own."""
_HALF_WIDTHS = np.array([landmark.half_width for landmark in LAYOUT])
_NARROWEST = 0.1
"""Of a face's width from the front. It keeps the two sides of a profile apart, so the mesh has no folds."""


def sub_models_of(place: int) -> list[str]:
    return [name for name, places in SUB_MODELS.items() if place in places]


def from_ibug(points: Floats) -> Floats:
    """(68, 2) to (landmarks, 2), with NaN for those that it has nothing for."""
    shape = np.full((len(LAYOUT), 2), np.nan)
    for place, landmark in enumerate(LAYOUT):
        if landmark.ibug:
            shape[place] = sum(weight * points[number - 1] for number, weight in landmark.ibug.items())
    return shape


def missing(points: Floats) -> list[str]:
    """The landmarks that are NaN and cannot be placed. Of a pair, only one is named."""
    absent = np.isnan(points[:, 0]) & np.isnan(points[TWINS, 0])
    return [
        each.name + (" or its left twin" if each.half_width else "")
        for each, gone in zip(LAYOUT, absent, strict=True)
        if gone and not each.between and each.half_width <= 0
    ]


def filled(points: Floats) -> Floats:
    """With a place for each landmark that is NaN. None may be `missing`.

    Seen from far off, every pair of twins in a symmetrical face is parted by the same vector, times its
    width. The pairs that are marked give that vector, and in a profile it is nearly nothing.
    """
    hidden = np.isnan(points[:, :1])
    both = ~(hidden | hidden[TWINS])[:, 0] & (_HALF_WIDTHS > 0)
    if both.any():
        widths = 2 * _HALF_WIDTHS[both]
        across = widths @ (points - points[TWINS])[both] / (widths @ widths)
    else:
        across = _NARROWEST * upright_pose(np.where(hidden, points[TWINS], points))[:, 0]
    shape = np.where(hidden, points[TWINS] + 2 * np.outer(_HALF_WIDTHS, across), points)
    for place in np.flatnonzero(np.isnan(shape[:, 0])):
        shape[place] = sum(it * shape[PLACES[name]] for name, it in (LAYOUT[place].between or {}).items())
    return shape
