"""Frame numbers and times of day for the stretches in a result. The times are worked out when shown."""

from dataclasses import dataclass, replace
from typing import Annotated, TypeVar

from pydantic import BaseModel, Field

from v2t.clips.clock import Clock
from v2t.clips.timing import Timing
from v2t_models import results
from v2t_models.spotting import results as spotting

ClockTime = Annotated[
    str | None,
    Field(description="ISO 8601, corrected for the clock's error. Null if the clip has no `recorder_start`."),
]
FrameNumber = Annotated[int | None, Field(description="In the source file, counting from 0.")]
ClipTiming = Annotated[Timing | None, Field(description="Where the clip's times come from.")]
ClipClock = Annotated[Clock | None, Field(description="What the clock times are worked out from.")]


class Span(BaseModel):
    start: float
    end: float
    first_frame: FrameNumber = None
    last_frame: FrameNumber = None
    clock_start: ClockTime = None
    clock_end: ClockTime = None

    def set_clock_times(self, clock: Clock | None) -> None:
        if clock:
            self.clock_start, self.clock_end = clock.at(self.start), clock.at(self.end)


@dataclass(frozen=True, kw_only=True)
class _ClockTimes:
    first_frame: FrameNumber = None
    last_frame: FrameNumber = None
    clock_start: ClockTime = None
    clock_end: ClockTime = None


@dataclass(frozen=True)
class Gap(_ClockTimes, results.Gap):
    """A stretch that was not read. `reason` is a refusal's code, such as `no_face`."""


@dataclass(frozen=True)
class Candidate(_ClockTimes, spotting.Candidate):
    """A phrase, and where in the stretch it fits best."""


@dataclass(frozen=True)
class Coverage(_ClockTimes, spotting.Coverage):
    """`seconds_searched` and `seconds_unreadable` add up to the time from `start` to `end`."""

    gaps: tuple[Gap, ...]


Stretch = TypeVar("Stretch", bound=Gap | Candidate | Coverage)
Covered = TypeVar("Covered", bound=Coverage)


def on_clock(stretch: Stretch, clock: Clock | None) -> Stretch:
    if clock is None:
        return stretch
    return replace(stretch, clock_start=clock.at(stretch.start), clock_end=clock.at(stretch.end))


def coverage_on_clock(coverage: Covered, clock: Clock | None) -> Covered:
    return replace(on_clock(coverage, clock), gaps=tuple(on_clock(gap, clock) for gap in coverage.gaps))
