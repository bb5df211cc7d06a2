"""Each queue can have workers of its own, so that slow work never holds up quicker work."""

from enum import StrEnum


class Queue(StrEnum):
    VIEWING = "viewing"
    """Someone is watching a blank player until these end."""
    READING = "reading"
    TRAINING = "training"
    """These work through a whole enrolment."""


KINDS = {Queue.VIEWING: ("playback", "mouth_track"), Queue.TRAINING: ("model", "check", "draft")}
"""Every other kind of job is reading."""


def queue_of(kind: str) -> Queue:
    return next((queue for queue, kinds in KINDS.items() if kind in kinds), Queue.READING)
