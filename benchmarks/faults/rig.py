"""The service as real processes that can be broken, and a caller that outlasts that."""

import signal
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

import httpx
import psutil

from tests.support.deployment import Deployment, environment, v2t
from tests.support.disks import small_disk
from tests.support.servers import Postgres, Redis, postgres_server, redis_server
from v2t.runtime import Runtime
from v2t.settings import BUCKET_SETTINGS, Settings
from v2t_cli.processes import child

PATIENCE_SECONDS = 300


class Rig(Deployment):
    """Each part has a name, under which it is killed and started again, as Compose would."""

    def __init__(
        self, stack: ExitStack, home: Path, database_url: str | None, broker_url: str | None
    ) -> None:
        settings = {"home": home, "database_url": database_url, "broker_url": broker_url}
        home.mkdir()
        super().__init__(environment(**settings), stack, stack.enter_context((home / "log").open("wb")))
        stack.enter_context(small_disk(Settings(home=home).folder("files"), "2g"))
        self.runtime = Runtime(Settings(**settings, **dict.fromkeys(BUCKET_SETTINGS)))
        self.commands: dict[str, list[str]] = {}
        self.postgres: Postgres | None = None
        self.redis: Redis | None = None

    def run(self, name: str, *command: str) -> subprocess.Popen:
        self.commands[name] = list(command)
        self.processes[name] = self.stack.enter_context(child(*command, env=self.env, output=self.log))
        return self.processes[name]

    def kill(self, name: str, how: signal.Signals = signal.SIGKILL) -> None:
        """With its children, as a power cut would. Then start it again."""
        process = psutil.Process(self.processes[name].pid)
        for each in (process, *process.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                each.send_signal(how)
        self.processes[name].wait()
        self.run(name, *self.commands[name])

    def restart_redis(self) -> None:
        """It keeps nothing on disk, so it comes back empty."""
        self.redis.process.kill()
        self.redis.process.wait()
        time.sleep(1)
        self.redis = self.stack.enter_context(redis_server(self.redis.port, self.redis.password))

    def crash_postgres(self) -> None:
        """An immediate shutdown, so that it recovers from its write-ahead log."""
        self.postgres.process.send_signal(signal.SIGQUIT)
        self.postgres.process.wait()
        time.sleep(1)
        self.postgres = self.stack.enter_context(self.postgres.again())


@contextmanager
def deployed_rig(home: Path) -> Iterator[Rig]:
    with postgres_server() as postgres, redis_server() as redis, ExitStack() as stack:
        rig = Rig(stack, home, postgres.new_database(), redis.url)
        rig.postgres, rig.redis = postgres, redis
        v2t("migrate", env=rig.env)
        rig.run("scheduler", "scheduler")
        rig.run("worker 1", "worker")
        rig.run("worker 2", "worker")
        rig.connect(rig.run("api", "api", "--port", str(rig.port)))
        yield rig


@contextmanager
def embedded_rig(home: Path) -> Iterator[Rig]:
    with ExitStack() as stack:
        rig = Rig(stack, home, None, None)
        rig.connect(rig.run("serve", "serve", "--port", str(rig.port), "--workers", "2"))
        yield rig


@dataclass
class Caller:
    """It calls as an unattended program should: again, under the same key, after a 503 or no answer."""

    http: httpx.Client
    repeats: int = 0

    def send(self, method: str, path: str, **options: object) -> dict:
        headers = {"Idempotency-Key": str(uuid4())} if method == "POST" else {}
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            with suppress(httpx.TransportError):
                response = self.http.request(method, path, headers=headers, **options)
                if response.status_code != 503:
                    return response.raise_for_status().json()
            self.repeats += 1
            time.sleep(0.2)
        raise TimeoutError(f"{method} {path} was never answered.")

    def ended(self, path: str) -> dict:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (job := self.send("GET", path, params={"wait": 10}))["finished_at"]:
            if time.monotonic() > deadline:
                raise TimeoutError(f"{path} never ended.")
        return job


def report(holds: bool, text: str) -> bool:
    print("ok    " if holds else "FAILED", text, flush=True)
    return holds
