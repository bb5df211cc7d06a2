"""The .pts file of landmarks. As in iBUG's own files, the centre of the top left pixel is (1, 1)."""

import re
from collections.abc import Sequence

from v2t_models.errors import InputError
from v2t_models.tracking.points import Point

MAX_BYTES = 2**16
_HIDDEN = -1.0, -1.0
_FILE = re.compile(r"(?:\s*version\s*:\s*\S+)?\s*n_points\s*:\s*(\d{1,6})\s*\{([^{}]*)\}\s*", re.IGNORECASE)


def read_pts(data: bytes) -> list[Point | None]:
    """Counted from 0, with None for each hidden point."""
    try:
        found = _FILE.fullmatch(data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise _bad("It is not UTF-8 text. Save it as UTF-8.") from None
    if not found:
        raise _bad("It must hold `version: 1`, `n_points: N`, and then one `x y` a line between `{` and `}`.")
    lines = [line.strip() for line in found[2].splitlines() if line.strip()]
    if len(lines) != int(found[1]):
        raise InputError(
            "wrong_point_count", f"The .pts file declares {found[1]} points, and has {len(lines)}."
        )
    return [_point(number, line) for number, line in enumerate(lines, 1)]


def pts_text(points: Sequence[Point | None]) -> str:
    counted = (_HIDDEN if point is None else (point[0] + 1, point[1] + 1) for point in points)
    lines = "".join(f"{x:.3f} {y:.3f}\n" for x, y in counted)
    return f"version: 1\nn_points: {len(points)}\n{{\n{lines}}}\n"


def _point(number: int, line: str) -> Point | None:
    try:
        x, y = map(float, line.split())
    except ValueError:
        detail = f"Point {number} is {line[:40]!r}. Write two numbers with a space between, as in `102.5 87`."
        raise _bad(detail) from None
    return None if (x, y) == _HIDDEN else (x - 1, y - 1)


def _bad(detail: str) -> InputError:
    return InputError("bad_pts", f"The .pts file cannot be read. {detail}")
