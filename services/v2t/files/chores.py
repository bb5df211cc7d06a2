"""Small tasks that a store repeats in every process, whether or not the process is busy."""

import time
from collections.abc import Callable
from threading import Thread
from weakref import WeakMethod


def repeat(method: Callable[[], None], seconds: float) -> None:
    """For as long as the method's object lives."""
    reference = WeakMethod(method)

    def run() -> None:
        while True:
            time.sleep(seconds)
            if (living := reference()) is None:
                return
            living()
            del living

    Thread(target=run, name=method.__name__, daemon=True).start()
