"""The drawn talker's face. It is nobody's likeness. All that keeps still is drawn once."""

from functools import cache

import cv2
import numpy as np

from v2t_models.arrays import Floats, Image
from v2t_models.synthetic.articulation import Mouth
from v2t_models.synthetic.canvas import FINE, Canvas, between, curve, ellipse, symmetric
from v2t_models.synthetic.mouth import JAW_DROP, MOUTH_WINDOW, draw_mouth

SIZE = 320, 240
"""(width, height), pixels."""
BETWEEN_EYES = 160, 100

_SKIN, _SHADOW, _LIGHT, _BLUSH = (222, 172, 142), (150, 98, 78), (246, 208, 182), (214, 128, 116)
_HAIR, _SHEEN, _DARK = (58, 40, 32), (110, 80, 60), (40, 26, 24)
_WALL, _JUMPER, _COLLAR = (150, 168, 178), (46, 70, 98), (32, 50, 74)
_HEAD = symmetric((0, -66), (36, -56), (53, -24), (54, 12), (49, 46), (36, 71), (17, 86), (0, 89))
_LOWER_FACE = -60, 36, 120, 76
"""(left, top, width, height) of what the jaw moves."""


def draw_face(mouth: Mouth) -> Image:
    """The upright picture, of `SIZE`."""
    left, top, width, height = _LOWER_FACE
    lower = _jaw_dropped(_portrait().part(*_LOWER_FACE), mouth.jaw * JAW_DROP)
    draw_mouth(lower.part(*MOUTH_WINDOW), mouth)
    picture = _shrunk_portrait().copy()
    x, y = left + BETWEEN_EYES[0], top + BETWEEN_EYES[1]
    picture[y : y + height, x : x + width] = lower.shrunk()
    return picture


def _jaw_dropped(lower: Canvas, drop: float) -> Canvas:
    columns, rows, shares = _jaw_field()
    moved = cv2.remap(lower.pixels, columns, rows - shares * np.float32(drop * FINE), cv2.INTER_LINEAR)
    return Canvas(moved, lower.left, lower.top)


@cache
def _jaw_field() -> tuple[Floats, Floats, Floats]:
    """Each fine pixel's column, row and share of the jaw's drop: all at the chin, none at the edges."""
    width, height = _LOWER_FACE[2:]
    rows, columns = np.indices((height * FINE, width * FINE), np.float32)
    down = np.interp(rows / FINE, [2, 26, 60, height - 2], [0, 1, 1, 0])
    across = np.sin(np.pi * columns / (width * FINE))
    return columns, rows, (down * across).astype(np.float32)


@cache
def _shrunk_portrait() -> Image:
    return _portrait().shrunk()


@cache
def _portrait() -> Canvas:
    pixels = np.full((SIZE[1] * FINE, SIZE[0] * FINE, 3), _WALL, np.uint8)
    canvas = Canvas(pixels, -BETWEEN_EYES[0], -BETWEEN_EYES[1])
    _draw_body(canvas)
    head = canvas.part(-76, -92, 152, 196)
    _draw_head(head)
    _draw_nose(head.part(-30, -16, 60, 72))
    for side in (-1, 1):
        _draw_eye(head.part(24 * side - 28, -28, 56, 52), np.array([side, 1]))
    _draw_hair(head)
    return canvas


def _draw_body(canvas: Canvas) -> None:
    canvas.fill(symmetric((0, 100), (44, 104), (86, 115), (101, 138), (100, 170), (0, 200)), _JUMPER)
    canvas.fill(ellipse(0, 108, 42, 24), _COLLAR)
    neck = symmetric((0, 30), (32, 44), (32, 84), (33, 108), (20, 121), (0, 125))
    skin = canvas.part(-60, 20, 120, 116)
    lit = Canvas(np.full_like(skin.pixels, (204, 152, 124)), skin.left, skin.top)
    lit.shade(ellipse(0, 72, 42, 27), _SHADOW, 5, 0.85)
    skin.show_through(neck, lit)


def _draw_head(canvas: Canvas) -> None:
    canvas.fill(symmetric((0, -80), (40, -70), (61, -36), (58, 4), (0, 20)), _HAIR)
    skin = Canvas(np.full_like(canvas.pixels, (182, 128, 102)), canvas.left, canvas.top)
    skin.shade(_HEAD * (0.86, 0.95) - (2, 0), _SKIN, 5)
    skin.shade(ellipse(-3, -30, 26, 10), _LIGHT, 6, 0.6)
    skin.shade(ellipse(0, 76, 10, 4), _LIGHT, 3, 0.5)
    skin.shade(ellipse(0, 65, 11, 2), _SHADOW, 2, 0.45)
    for side in (-1, 1):
        canvas.fill(ellipse(55 * side, 12, 6.5, 15), (204, 148, 122))
        canvas.shade(ellipse(56 * side, 12, 2.5, 9), _SHADOW, 1, 0.7)
        skin.shade(ellipse(32 * side, 27, 12, 9), _BLUSH, 5, 0.35)
        skin.shade(curve((14, 29), (22, 38), (27, 50), (21, 39), (14, 29)) * (side, 1), _SHADOW, 2, 0.45)
    grain = cv2.GaussianBlur(np.random.default_rng(0).normal(0, 9, skin.pixels.shape[:2]), (0, 0), 1.5)
    skin.pixels[:] = np.clip(skin.pixels + grain[:, :, None], 0, 255)
    canvas.show_through(_HEAD, skin)


def _draw_nose(canvas: Canvas) -> None:
    for side in (-1, 1):
        canvas.shade([(6 * side, 0), (7 * side, 20), (13 * side, 29), (10 * side, 16)], _SHADOW, 2, 0.5)
        canvas.shade(ellipse(11.5 * side, 29, 1.2, 4), _SHADOW, 0.8, 0.6)
    canvas.shade(ellipse(0, 34, 10, 2.2), _SHADOW, 1.5, 0.7)
    canvas.shade(ellipse(0, 41, 1.6, 4), _SHADOW, 1.2, 0.3)
    canvas.shade(ellipse(-0.5, 13, 2, 13), _LIGHT, 1.5, 0.6)
    canvas.shade(ellipse(-0.5, 26, 4, 3), _LIGHT, 1.5, 0.7)
    for side in (-1, 1):
        canvas.shade(ellipse(6 * side, 32, 2.8, 1.3), (76, 42, 36), 0.6, 0.9)


def _draw_eye(canvas: Canvas, mirror: Floats) -> None:
    canvas.shade(ellipse(22, -2, 14, 8) * mirror, _SHADOW, 3, 0.45)
    upper = curve((13.5, 1), (19, -3.4), (28, -3.8), (35, 0.3)) * mirror
    lower = curve((13.5, 1), (20, 3.2), (29, 3.3), (35, 0.3)) * mirror
    ball = Canvas(np.full_like(canvas.pixels, (232, 226, 220)), canvas.left, canvas.top)
    ball.fill(ellipse(24, -0.5, 4.6, 4.6) * mirror, (88, 66, 44))
    ball.fill(ellipse(24, -0.5, 1.8, 1.8) * mirror, (14, 12, 12))
    ball.fill(ellipse(24 * mirror[0] - 1.6, -1.8, 0.5, 0.5), (250, 250, 250))
    canvas.show_through(between(upper, lower), ball)
    canvas.stroke(lower, (170, 116, 98))
    canvas.stroke(upper[4:] - (0, 3), (160, 108, 86))
    canvas.stroke(upper, _DARK, 2)
    brow = between(curve((10, -14), (26, -17.5), (41, -12)), curve((10, -10.5), (26, -14), (41, -11.5)))
    canvas.shade(brow * mirror, _HAIR, 0.7, 0.9)


def _draw_hair(canvas: Canvas) -> None:
    crown = curve((-54, 2), (-59, -34), (-40, -68), (0, -79), (40, -68), (59, -34), (54, 2))
    fringe = curve((-54, 2), (-47, -24), (-30, -46), (-4, -43), (26, -38), (46, -25), (54, 2))
    canvas.shade(between(crown, fringe) * (0.93, 1) + (0, 3), _SHADOW, 2, 0.5)
    canvas.shade(between(crown, fringe), _HAIR, 0.6)
    canvas.shade(curve((-24, -64), (8, -66), (38, -52), (8, -58), (-24, -64)), _SHEEN, 3, 0.7)
