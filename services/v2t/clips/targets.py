"""The footage that a job is to look at."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from uuid import UUID

from v2t_models.errors import InputError


@dataclass(frozen=True)
class Target:
    """A stretch of one person in a clip. By default, the only face from the clip's start to its end."""

    clip_id: UUID
    face_ids: tuple[UUID, ...] = ()
    start: float | None = None
    end: float | None = None

    @property
    def span(self) -> tuple[float, float]:
        return span_of(self.start, self.end)


def span_of(start: float | None, end: float | None) -> tuple[float, float]:
    """A time range as it was asked for, as the lip reader takes it."""
    return start or 0.0, end or math.inf


@contextmanager
def naming_clip(clip_id: UUID) -> Iterator[None]:
    """Make a refusal say which clip it is of, as a job may have many."""
    try:
        yield
    except InputError as error:
        raise InputError(error.code, f"Clip {clip_id}: {error.detail}") from None
