"""From a file's timestamps, which may be missing or wrong, to seconds from its first picture."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple, TypeVar

from av.format import Flags
from av.video.stream import VideoStream

from v2t_models.limits import ASSUMED_RATE
from v2t_models.video.dahua import dahua_rate

LONGEST_JUMP = 3600
"""Seconds. A clock that goes further forward at one step is taken to have been set."""
RESET_PAUSE = 1.0
"""Seconds that stand for a longer jump. They show as a gap, so no word is read across it."""
_MOST_AHEAD = 4
"""Pictures. A stamp further behind the guessed time than this is a clock that went back."""
_ROUNDING = 1e-6
"""Seconds."""
_LONGEST_WAIT = 20
"""Pictures that are held for the next stamp."""

Item = TypeVar("Item")


class _Mark(NamedTuple):
    stamp: float
    unstamped: int
    """How many pictures before it have no stamp."""


def is_bare(stream: VideoStream) -> bool:
    """Whether it has no container, so that any stamps on its packets were made up by FFmpeg."""
    format = stream.container.format
    return Flags.no_timestamps in Flags(format.flags) or format.name.endswith("_pipe")


def stated_rate(stream: VideoStream) -> float | None:
    """Frames a second.

    FFmpeg's guess for a bare stream is a default, or else H.264's rate of fields. For MPEG-PS it may be the
    rate of the few pictures that have stamps.
    """
    if stream.container.format.name == "dhav":
        return dahua_rate(stream)
    rate: Fraction | None = stream.codec_context.framerate
    if not is_bare(stream) and not (rate and stream.container.format.name == "mpeg"):
        rate = stream.guessed_rate
    return float(rate) if rate else None


def period_of(stream: VideoStream) -> float:
    return 1 / (stated_rate(stream) or ASSUMED_RATE)


def timed(
    items: Iterable[Item], stamp_of: Callable[[Item], float | None], period: float
) -> Iterator[tuple[float, Item]]:
    """Follow the file's clock. Where it is missing, stalls, goes back or misfires, go on by one `period`."""
    clock = _Clock(period)
    return ((clock.tick(stamp), item) for stamp, item in _without_strays(items, stamp_of, period))


class _Clock:
    def __init__(self, period: float) -> None:
        self.period, self.time, self.guessed = period, -period, False
        self.origin: float | None = None

    def tick(self, stamp: float | None) -> float:
        """The time of the next picture."""
        if stamp is None:
            self.time, self.guessed = self.time + self.period, True
        elif self.origin is None:
            self._restart(stamp, self.period)
        else:
            self._follow(stamp, stamp - self.origin)
        return self.time

    def _follow(self, stamp: float, shown: float) -> None:
        """Guesses that ran a little ahead of the clock are made up for, so that later times stay true."""
        step = shown - self.time
        if step > LONGEST_JUMP:
            self._restart(stamp, RESET_PAUSE)
        elif step > (self.period / 4 if self.guessed else _ROUNDING):
            self.time, self.guessed = shown, False
        elif self.guessed and step > -_MOST_AHEAD * self.period:
            self.time += self.period / 2
        else:
            self._restart(stamp, self.period)

    def _restart(self, stamp: float, pause: float) -> None:
        self.time += pause
        self.origin, self.guessed = stamp - self.time, False


def _without_strays(
    items: Iterable[Item], stamp_of: Callable[[Item], float | None], period: float
) -> Iterator[tuple[float | None, Item]]:
    """Forget a stamp that does not fit between the stamps on either side, if they fit each other."""
    previous = None
    for mark, item, later in _with_next_mark(_marked(items, stamp_of)):
        if mark and previous and later and _fits(previous, later, period):
            mark = mark if _fits(previous, mark, period) and _fits(mark, later, period) else None
        previous = mark or previous
        yield mark.stamp if mark else None, item


def _fits(first: _Mark, second: _Mark, period: float) -> bool:
    """Whether the stamps rise, with room for the unstamped pictures between them."""
    between = second.unstamped - first.unstamped
    return second.stamp - first.stamp > ((between + 0.5) * period if between else 0)


def _marked(
    items: Iterable[Item], stamp_of: Callable[[Item], float | None]
) -> Iterator[tuple[_Mark | None, Item]]:
    """A stamp that only repeats the last, as a coarse or stalled clock's does, counts as none."""
    last, unstamped = None, 0
    for item in items:
        stamp = stamp_of(item)
        if stamp is None or stamp == last:
            unstamped += 1
            yield None, item
        else:
            last = stamp
            yield _Mark(stamp, unstamped), item


def _with_next_mark(
    marked: Iterable[tuple[_Mark | None, Item]],
) -> Iterator[tuple[_Mark | None, Item, _Mark | None]]:
    """A stamped item waits for the next stamp, since MPEG-PS stamps only some of its pictures."""
    waiting: list[tuple[_Mark | None, Item]] = []
    for mark, item in marked:
        if waiting and (mark or not waiting[0][0] or len(waiting) == _LONGEST_WAIT):
            yield from ((*each, mark) for each in waiting)
            waiting = []
        waiting.append((mark, item))
    yield from ((*each, None) for each in waiting)
