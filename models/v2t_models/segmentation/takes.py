"""Enrolment footage as it is given, and as it is learned from."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from v2t_models.errors import InputError
from v2t_models.language.script import Script
from v2t_models.recognition.hearing import HeardWord
from v2t_models.results import FaceTrack, LeftOut
from v2t_models.tracking.points import Marks
from v2t_models.video.frames import Frame, read_frames
from v2t_models.video.source import Video


@dataclass(frozen=True)
class Recording:
    """Footage of the person, and the transcript of it."""

    video: Video
    script: Script
    name: str
    faces: tuple[FaceTrack, ...] = ()
    """The person's tracks. With none, they must be alone in view."""
    start: float = 0.0
    end: float = math.inf
    """Seconds. Only the footage between them is used, though the script may go beyond them."""
    marks: tuple[Marks, ...] = ()
    """The operator's key frames."""

    @property
    def seconds(self) -> float:
        """Of the footage that may be used. A file that cannot be decoded has none."""
        try:
            return max(min(self.end, self.video.index.duration) - self.start, 0)
        except InputError:
            return 0.0


@dataclass(frozen=True)
class Doubt:
    """Seconds within a take in which the words are not known. They teach nothing."""

    start: float
    end: float
    place: int
    """How many of the take's words come before it."""


@dataclass(frozen=True)
class Take:
    """A stretch of a recording, in seconds, and all the words that the person says outside its `doubts`."""

    recording: Recording
    words: tuple[str, ...]
    start: float
    end: float
    heard: tuple[HeardWord, ...] = field(default=(), compare=False)
    """The words' times in the recording, if it was cut by its sound."""
    doubts: tuple[Doubt, ...] = ()
    vouched: bool = False
    """Whether the operator gave exactly these words for exactly this footage."""

    @property
    def name(self) -> str:
        return self.recording.name

    @property
    def seconds(self) -> float:
        return self.end - self.start

    @cached_property
    def origin(self) -> float:
        """The time of its first picture, from which the take's own clock runs."""
        times = self.recording.video.index.times
        return float(next(iter(times[times.searchsorted(self.start) :]), self.end))

    def frames(self) -> Iterator[Frame]:
        """On the recording's clock."""
        return read_frames(self.recording.video, self.start, self.end)

    def left_out(self, code: str, detail: str) -> LeftOut:
        times = () if self.vouched else (round(self.start, 2), round(self.end, 2))
        return LeftOut(self.name, code, detail, *times)


def merged(left_out: Iterable[LeftOut], used: Sequence[Take]) -> list[LeftOut]:
    """Neighbours with the same reason become one, unless something that is `used` lies between them."""
    result: list[LeftOut] = []
    for each in left_out:
        if result and _runs_into(result[-1], each, used):
            result[-1] = replace(result[-1], end=each.end)
        else:
            result.append(each)
    return result


def _runs_into(first: LeftOut, second: LeftOut, used: Sequence[Take]) -> bool:
    alike = replace(first, start=second.start, end=second.end) == second
    if not alike or first.end is None or second.start is None or second.start < first.end:
        return False
    end, start = first.end, second.start
    return not any(take.start < start and take.end > end and take.name == first.name for take in used)
