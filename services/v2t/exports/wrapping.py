"""Text broken into lines of a given width."""

import re
from collections.abc import Callable, Iterator

from v2t.exports.fonts import left_to_right, settable

_PIECE = re.compile(r"\[[^\[\]]{1,40}\]\S*|\S+(?: <?\d+%\S*)?")
"""A word, with its mark of doubt or its confidence, if it has one."""


def wrapped(text: str, width: float, width_of: Callable[[str], float]) -> list[str]:
    """Lines that are ready to draw. Nothing is dropped: a piece that is wider than a line is cut."""
    if width_of(line := settable(text)) <= width:
        return [left_to_right(line)]
    lines: list[str] = []
    space, used = width_of(" "), width
    for piece in _pieces(line, width, width_of):
        if (used := used + space + width_of(piece)) <= width:
            lines[-1] += f" {piece}"
        else:
            lines.append(piece)
            used = width_of(piece)
    return list(map(left_to_right, lines))


def _pieces(line: str, width: float, width_of: Callable[[str], float]) -> Iterator[str]:
    whole = _PIECE.findall(line)
    for piece in (part for each in whole for part in (each.split() if width_of(each) > width else [each])):
        first, used = 0, 0.0
        for place, character in enumerate(piece if width_of(piece) > width else ""):
            if (used := used + width_of(character)) > width:
                yield piece[first:place]
                first, used = place, width_of(character)
        yield piece[first:]
