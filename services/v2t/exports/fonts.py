"""DejaVu Sans, as matplotlib ships it, and a stand-in for each character that it cannot set."""

import unicodedata
from functools import cache
from itertools import groupby
from pathlib import Path

from anyascii import anyascii
from fontTools.ttLib import TTFont
from matplotlib import get_data_path

from v2t.exports.writing import code_point, one_line

REGULAR, BOLD = (Path(get_data_path(), "fonts/ttf", f"DejaVuSans{cut}.ttf") for cut in ("", "-Bold"))


def settable(text: str) -> str:
    """One line. What the font lacks becomes Latin letters and code points, such as `[Li: U+674E]`.

    So does what runs from right to left, which would be set backwards and unjoined.
    """
    line = one_line(text)
    if line.isascii():
        return line
    runs = ((fits, "".join(run)) for fits, run in groupby(unicodedata.normalize("NFC", line), _fits))
    return "".join(run if fits else _spelt(run) for fits, run in runs)


def _spelt(run: str) -> str:
    codes, latin = " ".join(map(code_point, run)), anyascii(run).strip()
    return f"[{latin}: {codes}]" if latin else f"[{codes}]"


def _fits(character: str) -> bool:
    is_shown = unicodedata.category(character) != "Cf" and unicodedata.bidirectional(character) not in (
        "R",
        "AL",
    )
    return is_shown and ord(character) in _characters()


@cache
def _characters() -> frozenset[int]:
    """ReportLab maps only the basic plane back to text."""
    with TTFont(REGULAR) as regular, TTFont(BOLD) as bold:
        return frozenset(code for code in regular.getBestCmap().keys() & bold.getBestCmap() if code < 0x10000)
