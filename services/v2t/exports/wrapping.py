"""Text broken into lines of a given width."""

import re
from collections.abc import Callable, Iterator

_PIECE = re.compile(r"\[[^\[\]]{1,40}\]\S*|\S+")
"""A word, with its mark of doubt if it has one."""


def wrapped(line: str, width: float, width_of: Callable[[str], float]) -> list[str]:
    """Nothing is dropped: a piece that is wider than a line is cut."""
    if width_of(line) <= width:
        return [line]
    lines: list[str] = []
    space, used = width_of(" "), width
    for piece in _pieces(line, width, width_of):
        if (used := used + space + width_of(piece)) <= width:
            lines[-1] += f" {piece}"
        else:
            lines.append(piece)
            used = width_of(piece)
    return lines


def _pieces(line: str, width: float, width_of: Callable[[str], float]) -> Iterator[str]:
    for piece in _PIECE.findall(line):
        first, used = 0, 0.0
        for place, character in enumerate(piece if width_of(piece) > width else ""):
            if (used := used + width_of(character)) > width:
                yield piece[first:place]
                first, used = place, width_of(character)
        yield piece[first:]
