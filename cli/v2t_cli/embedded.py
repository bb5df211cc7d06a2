"""A throwaway embedded service."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from v2t.runtime import Runtime
from v2t.settings import Settings
from v2t.users.roles import Role
from v2t.users.service import create_key
from v2t_cli.client import Client
from v2t_cli.processes import child, free_port
from v2t_migrations.schema import upgrade

_LOG_LINES_SHOWN = 30


@contextmanager
def throwaway_service(home: Path) -> Iterator[Client]:
    """Run `v2t serve` in `home`. It never touches the database or broker that the user's settings name."""
    runtime = Runtime(Settings(home=home, database_url=None, broker_url=None))
    upgrade(runtime.engine)
    with runtime.transaction() as tx:
        key = create_key(tx, "demo", Role.INVESTIGATOR)
    port = free_port()
    env = os.environ | {"V2T_HOME": str(home), "V2T_DATABASE_URL": "", "V2T_BROKER_URL": ""}
    log = home / "serve.log"
    with log.open("wb") as output, child("serve", "--port", str(port), env=env, output=output) as process:
        client = Client(f"http://127.0.0.1:{port}", key)
        try:
            client.await_ready(lambda: process.poll() is None)
            yield client
        except Exception:
            lines = [line for line in log.read_text().splitlines() if "v2t_api.requests" not in line]
            print("The service's log ends:", *lines[-_LOG_LINES_SHOWN:], sep="\n", file=sys.stderr)
            raise
