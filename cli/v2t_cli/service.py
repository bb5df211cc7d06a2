"""The commands that run the service: all of it in one, or its parts one by one."""

import logging
import os
import shlex
import socket
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Annotated

import typer

from v2t.jobs.queues import Queue
from v2t_cli.processes import in_background, keep_running
from v2t_models.errors import InputError

if TYPE_CHECKING:
    from v2t.runtime import Runtime

Host = Annotated[str, typer.Option(help="The address to listen on. Any but loopback needs TLS in front.")]
Port = Annotated[int, typer.Option(min=0, max=65535)]

_PATIENCE_SECONDS = 60
_TRAINING_NICENESS = 5
"""Where they share cores, a reading worker gets three times the time of a training thread."""

log = logging.getLogger(__name__)


def serve(
    host: Host = "127.0.0.1",
    port: Port = 8000,
    workers: Annotated[int, typer.Option(min=1, help="How many read. Each runs one job at a time.")] = 1,
) -> None:
    """Migrate, then run the API, the scheduler and workers for each queue, until Ctrl-C."""
    from v2t_api.server import run_api
    from v2t_cli.startup import start

    runtime = start(migrate=True)
    loops = _scheduled(runtime)
    listener = _listen(host, port)
    print(f"Data folder: {runtime.settings.home}")
    print(f"To log in, make a key and paste it into the workbench:\n  {_key_command()}", flush=True)
    queues = [Queue.READING] * workers + [Queue.TRAINING, Queue.VIEWING]
    keepers = [partial(keep_running, ["worker", "--queue", queue]) for queue in queues]
    with in_background(*loops, *keepers):
        run_api(runtime, listener)


def migrate() -> None:
    """Bring the database up to this release's schema."""
    from v2t_cli.startup import start

    start(migrate=True)


def api(host: Host = "127.0.0.1", port: Port = 8000) -> None:
    """Run the API alone."""
    from v2t_api.server import run_api

    run_api(_start_patiently(), _listen(host, port))


def worker(
    queue: Annotated[Queue | None, typer.Option(help="Take only this queue's jobs. By default, any.")] = None,
) -> None:
    """Run one worker alone."""
    if queue is Queue.TRAINING:
        os.nice(_TRAINING_NICENESS)  # Before any thread starts, as Linux sets it for one thread.
    from v2t_worker.main import run_worker

    run_worker(_start_patiently(), (queue,) if queue else tuple(Queue))


def scheduler() -> None:
    """Recover jobs from dead workers and lost messages, and send webhooks."""
    with in_background(*_scheduled(_start_patiently())):
        Event().wait()


def check() -> None:
    """Fail unless the database, the broker and the file store can be used."""
    from v2t.files.service import check_store
    from v2t_cli.startup import start

    runtime = start()
    check_store(runtime.store)
    if not runtime.broker.answers():
        raise InputError("unavailable", "The broker is not available.")


def _scheduled(runtime: "Runtime") -> list[Callable[[Event], None]]:
    """Each gets a thread, so that no store or destination holds up the recovery of jobs."""
    from v2t.chores import repeat_until
    from v2t.housekeeping import tidy
    from v2t.jobs.sweeper import sweep_until
    from v2t.webhooks.courier import Courier

    return [
        partial(sweep_until, runtime),
        partial(repeat_until, tidy, runtime),
        Courier(runtime).deliver_until,
    ]


def _start_patiently() -> "Runtime":
    """The database may be restarting too, as after a power cut."""
    from v2t_cli.startup import start

    for _ in range(_PATIENCE_SECONDS):
        try:
            return start()
        except InputError as error:
            if error.code != "unavailable":
                raise
            log.warning("%s", error)
            time.sleep(1)
    return start()


def _listen(host: str, port: int) -> socket.socket:
    from v2t_api.server import listen, url_of

    listener = listen(host, port)
    print(f"The workbench is at {url_of(listener)}/ and the API is described at /docs", flush=True)
    return listener


def _key_command() -> str:
    home = f"V2T_HOME={shlex.quote(os.environ['V2T_HOME'])} " if os.environ.get("V2T_HOME") else ""
    program = sys.argv[0] if Path(sys.argv[0]).name == "v2t" else "v2t"
    return f"{home}{shlex.quote(program)} keys create --name YOUR_NAME --role admin"
