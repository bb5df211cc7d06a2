"""Progress through a job that has many like steps."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from v2t_models.progress import Progress, part

Item = TypeVar("Item")


def with_shares(items: Sequence[Item], progress: Progress) -> Iterator[tuple[Item, Progress]]:
    """Each item, with the callback for its equal part of the whole."""
    for done, item in enumerate(items):
        yield item, part(progress, done / len(items), (done + 1) / len(items))
