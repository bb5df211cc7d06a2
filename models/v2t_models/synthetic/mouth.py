"""The drawn talker's lips, teeth and tongue, in face coordinates."""

from typing import NamedTuple

import numpy as np

from v2t_models.arrays import Floats
from v2t_models.synthetic.articulation import Mouth
from v2t_models.synthetic.canvas import Canvas, between, ellipse

JAW_DROP = 9.0
"""Pixels, at the fullest."""
MOUTH_WINDOW = -28, 38, 56, 42
"""(left, top, width, height) that holds the lips in any shape."""

_PARTING = 52.0
_UPPER_LIP, _LOWER_LIP, _GLOSS, _LIP_LINE = (172, 94, 92), (194, 110, 106), (208, 132, 126), (104, 48, 50)
_THROAT, _TONGUE = (46, 18, 22), (196, 98, 104)
_UPPER_TEETH, _LOWER_TEETH, _TOOTH_GAP = (234, 228, 214), (200, 192, 178), (186, 174, 160)
_ACROSS = -np.cos(np.linspace(0, np.pi, 25))
_MIDDLE = len(_ACROSS) // 2
_ARCH = 1 - _ACROSS**2
_CUPIDS_BOW = _ARCH**0.8 - 0.18 * np.exp(-((_ACROSS / 0.14) ** 2))


class Lips(NamedTuple):
    """Four lines from the picture's left to its right, each (points, 2)."""

    top: Floats
    upper_inner: Floats
    lower_inner: Floats
    bottom: Floats

    def landmarks(self) -> Floats:
        """(6, 2): the left and right corners, then the middle of each line from the top down."""
        return np.array([self.top[0], self.top[-1], *(line[_MIDDLE] for line in self)])


def lips_of(mouth: Mouth) -> Lips:
    half_width = 20 + (3.5 if mouth.spread > 0 else 6.5) * mouth.spread
    inner_width = half_width * (0.92 + 0.3 * min(mouth.spread, 0))
    gap = 14 * max(mouth.gap, 0)
    upper = _PARTING + 1.5 * mouth.jaw - 0.28 * gap - 1.2 * mouth.tuck
    corner = upper + 0.4 * gap - 0.6 - 0.8 * mouth.spread
    upper_thickness = 5.2 + 1.8 * mouth.pout
    lower_thickness = 7.4 + 2.2 * mouth.pout - 2.8 * mouth.tuck

    def line(width: float, middle: float, profile: Floats) -> Floats:
        return np.column_stack([width * _ACROSS, corner + (middle - corner) * profile])

    return Lips(
        line(half_width, upper - upper_thickness, _CUPIDS_BOW),
        line(inner_width, upper, _ARCH**0.7),
        line(inner_width, upper + gap, _ARCH**0.7),
        line(half_width, upper + gap + lower_thickness, _ARCH**0.7),
    )


def draw_mouth(canvas: Canvas, mouth: Mouth) -> None:
    lips = lips_of(mouth)
    canvas.fill(between(lips.lower_inner, lips.bottom), _LOWER_LIP)
    canvas.fill(between(lips.top, lips.upper_inner), _UPPER_LIP)
    canvas.stroke((0.55 * lips.lower_inner + 0.45 * lips.bottom)[_MIDDLE - 2 : _MIDDLE + 3], _GLOSS, 3)
    opening = between(lips.upper_inner, lips.lower_inner)
    canvas.show_through(opening, _inside(canvas.copy(), mouth))
    canvas.stroke(opening, _LIP_LINE)


def _inside(canvas: Canvas, mouth: Mouth) -> Canvas:
    """The upper teeth keep still and the lower ones go with the jaw."""
    bite = _PARTING + 1.2
    lower_edge = bite + 0.3 + 1.1 * JAW_DROP * mouth.jaw
    canvas.pixels[:] = _THROAT
    canvas.fill(ellipse(0, lower_edge + 3, 11, 5), (128, 54, 60))
    canvas.fill(ellipse(0, lower_edge + 5, 16, 5), _LOWER_TEETH)
    if mouth.tongue > 0.05:
        tip = lower_edge - (lower_edge - bite) * min(1.5 * mouth.tongue, 1)
        reach = 2.5 * mouth.tongue**2
        canvas.fill(ellipse(0, (tip + lower_edge + reach) / 2, 9, (lower_edge + reach - tip) / 2), _TONGUE)
    canvas.fill(ellipse(0, bite - 6, 19, 6), _UPPER_TEETH)
    for x in (-8.5, -4.6, 0, 4.6, 8.5):
        canvas.stroke([(x, bite - 8), (x, bite - 1)], _TOOTH_GAP)
    return canvas
