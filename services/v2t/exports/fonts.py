"""DejaVu Sans, as matplotlib ships it, and a stand-in for each character that it cannot set."""

import re
import unicodedata
from functools import cache
from itertools import groupby
from pathlib import Path

from anyascii import anyascii
from arabic_reshaper import ArabicReshaper
from bidi import get_display
from fontTools.ttLib import TTFont
from matplotlib import get_data_path

from v2t.exports.writing import code_point, one_line

REGULAR, BOLD = (Path(get_data_path(), "fonts/ttf", f"DejaVuSans{cut}.ttf") for cut in ("", "-Bold"))

_JOINER = ArabicReshaper({"delete_harakat": False, "ARABIC LIGATURE ALLAH": False})
_LEFTWARD = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
_BACKWARDS = re.compile(rf"{_LEFTWARD}(?:[^\[\]“”A-Za-z]*{_LEFTWARD})?")


def settable(text: str) -> str:
    """One line, with Arabic joined. What the font lacks is spelt out, as in `[Li: U+674E]`."""
    line = one_line(text)
    if line.isascii():
        return line
    joined = _JOINER.reshape(unicodedata.normalize("NFC", line))
    return "".join("".join(run) if fits else _spelt("".join(run)) for fits, run in groupby(joined, _fits))


def left_to_right(line: str) -> str:
    """In the order of drawing. No run is turned round across a bracket, so a word keeps its own mark."""
    return _BACKWARDS.sub(lambda run: str(get_display(run[0], base_dir="R")), line)


def _spelt(run: str) -> str:
    codes, latin = " ".join(map(code_point, run)), anyascii(run).strip()
    return f"[{latin}: {codes}]" if latin else f"[{codes}]"


def _fits(character: str) -> bool:
    return ord(character) in _characters() and unicodedata.category(character) != "Cf"


@cache
def _characters() -> frozenset[int]:
    """ReportLab maps only the basic plane back to text."""
    with TTFont(REGULAR) as regular, TTFont(BOLD) as bold:
        return frozenset(code for code in regular.getBestCmap().keys() & bold.getBestCmap() if code < 0x10000)
