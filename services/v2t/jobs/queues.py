"""Training takes minutes, so it has workers of its own and never holds up reading."""

from enum import StrEnum


class Queue(StrEnum):
    READING = "reading"
    TRAINING = "training"


TRAINING_KINDS = ("model", "check", "draft")
"""Those that work through a whole enrolment."""


def queue_of(kind: str) -> Queue:
    return Queue.TRAINING if kind in TRAINING_KINDS else Queue.READING
