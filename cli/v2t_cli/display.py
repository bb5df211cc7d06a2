"""Progress bars and scores in a terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import rich.progress
from rich.console import Console

from v2t_models.progress import Progress

if TYPE_CHECKING:
    from v2t_models.evaluation.scoring import Score


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """A bar on standard error, which leaves standard output to the results."""
    with rich.progress.Progress(
        rich.progress.TextColumn("{task.description:28}", markup=False),
        rich.progress.BarColumn(),
        rich.progress.TaskProgressColumn(),
        rich.progress.TimeElapsedColumn(),
        console=Console(stderr=True),
    ) as bars:
        task = bars.add_task(visible(label), total=1)
        yield lambda share: bars.update(task, completed=share)
        bars.update(task, completed=1)


def visible(line: str) -> str:
    """With line breaks, terminal escapes and marks of direction spelled out, so that they do nothing."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in line)


def say(line: str) -> None:
    """Tell the user something that is not part of the result."""
    print(visible(line), file=sys.stderr)


def word_error(score: "Score", synthetic: bool) -> str:
    low, high = score.interval
    name = "Word error on a synthetic talker" if synthetic else "Word error"
    return f"{name}: {score.error_rate:.1%} of {score.total} words (95% interval {low:.1%} to {high:.1%})"
