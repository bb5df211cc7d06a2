"""The footage that a job is to look at."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from uuid import UUID

from v2t_models.errors import InputError


@dataclass(frozen=True)
class Target:
    """A stretch of one face in a clip. What is left out is the only face, and the clip's own start or end."""

    clip_id: UUID
    face_id: UUID | None = None
    start: float | None = None
    end: float | None = None


@contextmanager
def naming_clip(clip_id: UUID) -> Iterator[None]:
    """Make a refusal say which clip it is of, as a job may have many."""
    try:
        yield
    except InputError as error:
        raise InputError(error.code, f"Clip {clip_id}: {error.detail}") from None
