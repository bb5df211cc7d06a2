"""The commands that run the service: all of it in one, or its parts one by one."""

import os
import shlex
import socket
import sys
from functools import partial
from pathlib import Path
from threading import Event
from typing import Annotated

import typer

from v2t_cli.processes import in_background, keep_running
from v2t_models.errors import InputError

Host = Annotated[str, typer.Option(help="The address to listen on. Any but loopback needs TLS in front.")]
Port = Annotated[int, typer.Option(min=0, max=65535)]


def serve(
    host: Host = "127.0.0.1",
    port: Port = 8000,
    workers: Annotated[int, typer.Option(min=1, help="Each runs one job at a time.")] = 1,
) -> None:
    """Migrate, then run the API, a worker, the sweeper and the webhooks' courier until Ctrl-C."""
    from v2t.jobs.sweeper import sweep_until
    from v2t.webhooks.courier import Courier
    from v2t_api.server import run_api
    from v2t_cli.startup import start

    runtime = start(migrate=True)
    loops = partial(sweep_until, runtime), Courier(runtime).deliver_until
    listener = _listen(host, port)
    print(f"Data folder: {runtime.settings.home}")
    print(f"To log in, make a key and give it to Authorize on that page:\n  {_key_command()}", flush=True)
    with in_background(*loops, *[partial(keep_running, "worker")] * workers):
        run_api(runtime, listener)


def migrate() -> None:
    """Bring the database up to this release's schema."""
    from v2t_cli.startup import start

    start(migrate=True)


def api(host: Host = "127.0.0.1", port: Port = 8000) -> None:
    """Run the API alone."""
    from v2t_api.server import run_api
    from v2t_cli.startup import start

    run_api(start(), _listen(host, port))


def worker() -> None:
    """Run one worker alone."""
    from v2t_cli.startup import start
    from v2t_worker.main import run_worker

    run_worker(start())


def scheduler() -> None:
    """Recover jobs from dead workers and lost messages, and send webhooks."""
    from v2t.jobs.sweeper import sweep_until
    from v2t.webhooks.courier import Courier
    from v2t_cli.startup import start

    runtime = start()
    with in_background(Courier(runtime).deliver_until):
        sweep_until(runtime, Event())


def check() -> None:
    """Fail unless the database, the broker and the file store can be used."""
    from v2t_cli.startup import start

    runtime = start()
    with runtime.store.draft():
        if not runtime.broker.answers():
            raise InputError("unavailable", "The broker is not available.")


def _listen(host: str, port: int) -> socket.socket:
    from v2t_api.server import listen, url_of

    listener = listen(host, port)
    print(f"v2t is at {url_of(listener)}/docs", flush=True)
    return listener


def _key_command() -> str:
    home = f"V2T_HOME={shlex.quote(os.environ['V2T_HOME'])} " if os.environ.get("V2T_HOME") else ""
    program = sys.argv[0] if Path(sys.argv[0]).name == "v2t" else "v2t"
    return f"{home}{shlex.quote(program)} keys create --name YOUR_NAME --role admin"
