"""Work that a process repeats in the background. No failure ends the loop, or stops the next chore."""

import logging
from collections.abc import Callable
from threading import Event

from sqlalchemy.exc import OperationalError

from v2t.runtime import Runtime

Chore = Callable[[Runtime], object]

log = logging.getLogger(__name__)


def failure_of(chore: Chore, runtime: Runtime) -> Exception | None:
    try:
        chore(runtime)
    except Exception as error:
        is_fault = not isinstance(error, OperationalError | OSError)
        log.warning("A chore failed, and will be tried again: %s", error, exc_info=is_fault)
        return error
    return None


def repeat_until(chore: Chore, runtime: Runtime, stopping: Event) -> None:
    while not stopping.is_set():
        failure_of(chore, runtime)
        stopping.wait(runtime.settings.sweep_seconds)
