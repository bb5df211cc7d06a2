"""How long work reports its progress. A callback that raises stops the work."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

Item = TypeVar("Item")

Progress = Callable[[float], None]
"""Takes the share done, 0 to 1. It is called often, so it should be cheap."""


def unreported(share: float) -> None:
    """The callback for callers that do not watch."""


def part(progress: Progress, start: float, end: float) -> Progress:
    """The callback for a step that fills `start` to `end` of the whole."""
    return lambda share: progress(start + (end - start) * share)


def counted(items: Sequence[Item], progress: Progress) -> Iterator[Item]:
    """Yield each item, and report when the caller has finished with it."""
    for done, item in enumerate(items, 1):
        yield item
        progress(done / len(items))


def with_shares(items: Sequence[Item], progress: Progress) -> Iterator[tuple[Item, Progress]]:
    """Each item, with the callback for its equal part of the whole."""
    for done, item in enumerate(items):
        yield item, part(progress, done / len(items), (done + 1) / len(items))
