"""Child `v2t` processes that cannot outlive their parent."""

import logging
import os
import signal
import socket
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from threading import Event, Thread
from typing import IO

_STOP_SECONDS = 10
_RESTART_SECONDS = 1

log = logging.getLogger(__name__)


@contextmanager
def child(
    *arguments: str,
    env: Mapping[str, str] | None = None,
    output: IO[bytes] | None = None,
    under: Sequence[str] = (),
) -> Iterator[subprocess.Popen[bytes]]:
    """Run `v2t ARGUMENTS` until the block ends, `under` another command if one is given.

    The child watches a pipe from this process, so it stops even if this process is killed. It has its own
    session, so Ctrl-C reaches only this process, which then stops it.
    """
    command = [*under, sys.executable, "-P", "-m", "v2t_cli", "--tethered", *arguments]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=output, stderr=output, env=env, start_new_session=True
    ) as process:
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(_STOP_SECONDS)
            except subprocess.TimeoutExpired:
                process.kill()


def stop_when_input_closes() -> None:
    def watch() -> None:
        os.read(0, 1)
        os.kill(os.getpid(), signal.SIGTERM)

    Thread(target=watch, name="tether", daemon=True).start()


def keep_running(arguments: Sequence[str], stopping: Event) -> None:
    """Run `v2t ARGUMENTS`, and start it again whenever it dies."""
    while not stopping.is_set():
        with child(*arguments) as process:
            while not stopping.wait(_RESTART_SECONDS):
                if process.poll() is not None:
                    log.error(
                        "The %s ended with status %d. Starting another.", arguments[0], process.returncode
                    )
                    break


@contextmanager
def in_background(*loops: Callable[[Event], None]) -> Iterator[None]:
    """Run each loop on a thread until the block ends. A loop returns when its event is set."""
    stopping = Event()
    threads = [Thread(target=loop, args=(stopping,), daemon=True) for loop in loops]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stopping.set()
        for thread in threads:
            thread.join()


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port: int = listener.getsockname()[1]
    return port
