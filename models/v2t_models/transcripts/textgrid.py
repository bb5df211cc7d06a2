"""Praat's TextGrid files, long or short, read by praatio."""

import operator
import re

from praatio.utilities.errors import PraatioException
from praatio.utilities.textgrid_io import parseTextgridStr

from v2t_models.transcripts.record import Passage, Record, damaged
from v2t_models.transcripts.tiers import Tier, tiers_record

_KIND = "TextGrid"
_ITEM = re.compile(r"(?:item|intervals|points) ?\[")
_STRING = re.compile(r'(?:text|name|mark) ?= ?"')
_TINY = re.compile(r"(?m)(?<== )\d(?:\.\d+)?e-\d+$")
"""Praat writes a time near zero with an exponent, which praatio does not read."""
_TIER_COUNT = re.compile(r"<exists>\n(?:size ?= ?)?(\d{1,9})\n")
_ENTRY_COUNT = re.compile(r'(?m)^(?:class ?= ?)?"(?:Interval|Text)Tier"\n.*\n.*\n.*\n[a-z: =]*(\d{1,9})$')


def is_textgrid(lines: list[str]) -> bool:
    return _first_line(lines) is not None


def textgrid_record(lines: list[str]) -> Record:
    first = _first_line(lines)
    filled = [line for line in lines[first:] if line]
    text = _TINY.sub("0", "\n".join([*filled[:2], "", *filled[2:], ""]))
    if any(len(_STRING.findall(item)) > 2 for item in _ITEM.split(text)):
        raise damaged(_KIND)  # praatio's patterns would take quadratic time.
    try:
        tiers = parseTextgridStr(text, includeEmptyIntervals=True)["tiers"]
        spoken = [
            Tier(tier["name"], tuple(_interval(*entry) for entry in tier["entries"]))
            for tier in tiers
            if tier["class"] == "IntervalTier"
        ]
    except (PraatioException, ValueError, IndexError):
        raise damaged(_KIND) from None
    if not _is_whole(text, [len(tier["entries"]) for tier in tiers]):
        raise damaged(_KIND)
    return tiers_record(spoken)


def _is_whole(text: str, sizes: list[int]) -> bool:
    """Whether each tier has all the entries that it states. praatio stops at a fault, and says nothing."""
    stated, tiers = list(map(int, _ENTRY_COUNT.findall(text))), _TIER_COUNT.search(text)
    has_tiers = tiers is not None and int(tiers[1]) <= len(sizes) == len(stated)
    return has_tiers and all(map(operator.ge, sizes, stated))


def _first_line(lines: list[str]) -> int | None:
    return next(
        (at for at, line in enumerate(lines[:20]) if re.match(r'File\stype\s*=\s*"ooText', line)), None
    )


def _interval(start: str, end: str, label: str) -> Passage:
    if not 0 <= abs(float(start)) + abs(float(end)) < 1e9:
        raise damaged(_KIND)
    return Passage(label, start=float(start), end=float(end))
