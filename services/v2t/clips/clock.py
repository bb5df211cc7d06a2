"""A recorder's clock, which turns seconds in a clip into times of day. No time zone is ever assumed."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta

from v2t_models.errors import InputError

_MAX_ERROR_YEARS = 100
"""A recorder that has lost power may start again from 1970."""
_SECONDS_A_YEAR = 365.25 * 86400
_YEARS = range(1900, 3000)

# `fromisoformat` alone takes a bare date for midnight, and the offset of "2027-01-02+01:00" for a time.
_TO_THE_SECOND = re.compile(
    r"(\d{4}-?\d\d-?\d\d[T ]\d\d:?\d\d:?\d\d(?:[.,]\d+)?) ?(Z|[+-]\d\d(?::?[0-5]\d)?)?", re.ASCII
)
_DECIMAL = re.compile(r"[+-]?(?:\d+(?:\.\d+)?|\.\d+)", re.ASCII)


@dataclass(frozen=True)
class Clock:
    recorder_start: str
    """What the recorder's clock showed at the first frame, in ISO 8601, with an offset if one was given."""
    clock_error_seconds: float | None
    """How far that clock was ahead of the true time. Without it, times are the recorder's own."""

    def at(self, seconds: float) -> str:
        """The corrected time, so many seconds after the first frame, to the millisecond."""
        since_start = timedelta(seconds=round(seconds - (self.clock_error_seconds or 0), 3))
        return (datetime.fromisoformat(self.recorder_start) + since_start).isoformat(timespec="milliseconds")


def read_start(text: str) -> str:
    """A typed start time, in the one form of ISO 8601 that records hold."""
    found = _TO_THE_SECOND.fullmatch(_with_hyphen_for_minus(text).upper())
    try:
        start = datetime.fromisoformat(found[1] + (found[2] or "")) if found else None
    except ValueError:
        start = None
    if start is None or start.year not in _YEARS:
        raise InputError(
            "invalid_request",
            f"`recorder_start`: {text!r} is not an ISO 8601 date and time, to the second, in the years "
            f"{_YEARS[0]} to {_YEARS[-1]}. Write it as 2027-03-14T21:05:09+01:00, and leave out the offset "
            "if it is not known.",
        )
    return start.isoformat()


def read_error(text: str) -> float:
    number = _with_hyphen_for_minus(text)
    if not _DECIMAL.fullmatch(number) or abs(float(number)) > _MAX_ERROR_YEARS * _SECONDS_A_YEAR:
        raise InputError(
            "invalid_request",
            f"`clock_error_seconds`: {text!r} is not a plain number of seconds, within {_MAX_ERROR_YEARS} "
            "years. Write 90.5 for a clock that was that much fast, and -90.5 for one that was slow.",
        )
    return float(number)


def _with_hyphen_for_minus(text: str) -> str:
    return text.replace("\N{MINUS SIGN}", "-")
