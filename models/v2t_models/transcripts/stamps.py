"""Time stamps as they are typed, and whether they count from the start of the recording."""

import re
from collections.abc import Sequence

_TIME = r"\d{1,3}:\d\d(?::\d\d(?::\d\d)?)?(?:[.,]\d{1,3})?(?: ?(?i:[ap]\.?m\b\.?|hrs\b|hours\b))?"
_SPAN = rf"{_TIME}(?: ?(?:-{{1,2}}>?|\u2013|,) ?{_TIME})?(?![\d:]\d)"
_DATED = rf"(?:\d{{1,4}}[/.-]\d\d?[/.-]\d{{1,4}},? )?{_SPAN}"
BRACKETED = rf"(?:[\[(<{{] ?{_DATED} ?[\])>}}]|#{_TIME}(?:-\d)?#)"
STAMP = rf"(?:{BRACKETED}|{_DATED})"
SURE_STAMP = (
    rf"(?:{BRACKETED}|(?=\d+:\d\d:\d\d|00?:|{_DATED} *\t){_DATED}|\d{{1,3}}(?:\.\d\d){{1,2}}(?= *\t))"
)
"""One that cannot be a time that somebody said. With full stops, it must be a column of its own."""

_LATEST_FIRST_MINUTES = 5
_FASTEST_WORDS_A_SECOND = 10


def offsets(stamps: Sequence[str | None], words: Sequence[int]) -> list[float | None]:
    """Seconds for each line's stamp, or none at all if they are times of day. `words` counts each line's.

    A record starts near zero. Hours and minutes that are misread as minutes and seconds make speech too fast.
    """
    seconds = [None if stamp is None else _seconds(stamp) for stamp in stamps]
    timed = [(at, value) for at, value in enumerate(seconds) if value is not None]
    if not timed or any(re.search("[A-Za-z/]", stamp) for stamp in stamps if stamp):
        return [None] * len(stamps)
    (first_at, first), (last_at, last) = timed[0], timed[-1]
    has_hours = len(_fields(stamps[first_at] or "")) > 2
    starts_early = first < 60 * (60 if has_hours else _LATEST_FIRST_MINUTES)
    is_sayable = has_hours or sum(words[first_at:last_at]) <= _FASTEST_WORDS_A_SECOND * (last - first + 1)
    return seconds if starts_early and is_sayable else [None] * len(stamps)


def _seconds(stamp: str) -> float:
    return sum(float(field) * 60**place for place, field in enumerate(reversed(_fields(stamp))))


def _fields(stamp: str) -> list[str]:
    """Of the first time in it, without a count of frames."""
    if found := re.search(r"\d+(?::\d\d)+(?:[.,]\d+(?![\d:]))?", stamp):
        return found[0].replace(",", ".").split(":")[:3]
    return stamp.split(".")
