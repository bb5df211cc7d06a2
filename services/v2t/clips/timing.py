"""Where a clip's times come from, and the operator's correction of its rate."""

from dataclasses import dataclass
from fractions import Fraction

from v2t_models.errors import InputError
from v2t_models.limits import ASSUMED_RATE

SLOWEST, FASTEST = 1, 1000
"""Frames a second."""

_DETAILS = {
    "stamps": "Times are the file's own timestamps.",
    "stated_rate": "The file has no timestamps. It states {stated:g} frames a second, and that is used.",
    "assumed_rate": (
        f"The file states no frame rate, so {ASSUMED_RATE} a second was assumed. If that is wrong, so are "
        "all times, and the lips are read at the wrong speed. Give the recorder's true `frame_rate`."
    ),
    "override": "The operator's rate of {override:g} frames a second replaces the file's own clock.",
}


@dataclass(frozen=True)
class Timing:
    source: str
    """`stamps`, `stated_rate`, `assumed_rate` or `override`."""
    detail: str


def timing_of(source: str, stated: float | None, override: float | None) -> Timing:
    return Timing(source, _DETAILS[source].format(stated=stated, override=override))


def read_rate(text: str) -> float:
    """As people and FFmpeg write it: `12.5`, `12,5`, `25 fps` or `30000/1001`."""
    number = text.lower().removesuffix("fps").replace(",", ".").strip()
    try:
        rate = float(Fraction(number) if "/" in number else number)
    except (ValueError, ArithmeticError):
        rate = 0
    if not SLOWEST <= rate <= FASTEST:
        detail = f"{text!r} is not a number of frames a second from {SLOWEST} to {FASTEST}, such as 12.5."
        raise InputError("invalid_request", f"`frame_rate`: {detail}")
    return rate
