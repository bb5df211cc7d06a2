"""A clip is made ready for watching in short parts, so that nobody waits for footage that they skip."""

from dataclasses import dataclass

from v2t_models.errors import InputError
from v2t_models.limits import MAX_SPAN_SECONDS

PART_SECONDS = 10
OVERLAP_SECONDS = 2
"""A part runs on into the next, so that any word can be looped within one."""
MAX_PARTS = MAX_SPAN_SECONDS // PART_SECONDS + 1
MOUTH_VIEW_SIZE = 80, 60
"""(width, height) of the stabilised view, in which a face is 64 across the eyes."""

Point = tuple[float, float]


@dataclass(frozen=True)
class Mouth:
    """Points are in the frame's displayed pixels, whose centres have whole coordinates."""

    frame: int
    transform: tuple[float, float, float, float]
    """(a, b, x, y): the point (u, v) of the stabilised view is at (a u - b v + x, b u + a v + y)."""
    outer_lips: tuple[Point, ...]
    inner_lips: tuple[Point, ...]
    by_model: bool
    """False where the generic landmarks stand in for the person's own model."""


@dataclass(frozen=True)
class Copy:
    """The file's time 0 is `start` in the clip."""

    start: float
    end: float
    first_frame: int
    """The source's number for the frame that is on show at `start`."""
    times: tuple[float, ...]
    """Of each frame, in the clip. The first may be before `start`."""
    next_time: float | None
    """Of the frame after the last, if the clip has one."""
    undecodable: tuple[int, ...]
    """The numbers of the frames that are blank."""
    clip_duration: float
    clip_frames: int


def span_of_part(number: int, duration: float) -> tuple[float, float]:
    """Seconds, in a clip of that duration."""
    start = float(number * PART_SECONDS)
    if start >= round(duration, 3):
        raise InputError("bad_range", f"There is nothing from {start:g} s on. The clip lasts {duration:g} s.")
    return start, min(start + PART_SECONDS + OVERLAP_SECONDS, duration)
