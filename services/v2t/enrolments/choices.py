"""Which of a recording's voices, faces and seconds are the subject's."""

from dataclasses import dataclass
from typing import TypedDict
from uuid import UUID

from v2t_models.errors import InputError


@dataclass(frozen=True)
class Choice:
    """Each field is a column of its enrolment."""

    asked_speaker: str | None = None
    face_ids: tuple[UUID, ...] = ()
    start: float | None = None
    end: float | None = None

    def __post_init__(self) -> None:
        if self.start is not None and self.end is not None and self.end <= self.start:
            detail = f"`end` would be {self.end:g} and `start` {self.start:g}. Give both, or null for one."
            raise InputError("invalid_request", detail)


UNCHOSEN = Choice()


class Changes(TypedDict, total=False):
    """To a choice. What is left out stays as it was."""

    asked_speaker: str | None
    face_ids: tuple[UUID, ...]
    start: float | None
    end: float | None
