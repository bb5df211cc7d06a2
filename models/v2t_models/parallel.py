"""Spreading independent work over the cores that this process may use."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from joblib import cpu_count

from v2t_models.progress import Progress, counted, unreported

Item = TypeVar("Item")
Result = TypeVar("Result")

_MOST_THREADS = 4
"""Past this they mostly wait for the interpreter's lock, and each holds frames."""


def mapped(
    function: Callable[[Item], Result], items: Sequence[Item], progress: Progress = unreported
) -> list[Result]:
    """Results in the order of `items`. Threads, because compiled code's own threads do not survive a fork."""
    pool = ThreadPoolExecutor(min(cpu_count(), _MOST_THREADS))
    try:
        return [
            future.result() for future in counted([pool.submit(function, item) for item in items], progress)
        ]
    finally:
        pool.shutdown(cancel_futures=True)
