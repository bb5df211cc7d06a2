"""Throwaway Postgres and Redis servers on loopback."""

import os
import secrets
import shutil
import signal
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg
import redis

from v2t_cli.processes import free_port

# Debian keeps the server's programs off the PATH.
_DEBIAN_POSTGRES = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
_INITDB = shutil.which("initdb", path=os.pathsep.join([*_DEBIAN_POSTGRES, os.environ["PATH"]]))
HAVE_SERVERS = bool(_INITDB and shutil.which("redis-server"))


def eventually(look: Callable[[], object], *errors: type[Exception], seconds: float = 300):
    """The first true value that `look` gives. The limit only stops a hang."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(*errors):
            if value := look():
                return value
        time.sleep(0.05)
    raise TimeoutError(f"{look} never came true")


@dataclass(frozen=True)
class Postgres:
    process: subprocess.Popen
    port: int
    password: str
    again: Callable[[], AbstractContextManager["Postgres"]]
    """Starts it on the same data, once it has stopped."""

    def url(self, database: str) -> str:
        return f"postgresql://v2t:{self.password}@127.0.0.1:{self.port}/{database}"

    def new_database(self, name: str | None = None) -> str:
        name = name or f"test_{secrets.token_hex(8)}"
        with eventually(self.connect, psycopg.OperationalError, seconds=60) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def replace_database(self, name: str, template: str) -> None:
        with self.connect() as connection:
            connection.execute(f"DROP DATABASE {name}")
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")

    def connect(self) -> psycopg.Connection:
        return psycopg.connect(self.url("postgres"), autocommit=True)


@dataclass(frozen=True)
class Redis:
    process: subprocess.Popen
    port: int
    password: str

    @property
    def url(self) -> str:
        return f"redis://:{self.password}@127.0.0.1:{self.port}/0"


@contextmanager
def running(command: list, stop: signal.Signals = signal.SIGTERM, **options) -> Iterator[subprocess.Popen]:
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.send_signal(stop)


@contextmanager
def postgres_server(*options: str) -> Iterator[Postgres]:
    port, password = free_port(), secrets.token_hex(8)
    user = "nobody" if os.geteuid() == 0 else None  # Postgres refuses to run as root.
    with TemporaryDirectory(prefix="v2t-postgres-") as folder:
        Path(folder, "password").write_text(password)
        if user:
            shutil.chown(folder, user)
            shutil.chown(Path(folder, "password"), user)
        quietly = {"cwd": folder, "user": user, "stdout": subprocess.DEVNULL}
        account = ["--username=v2t", "--pwfile=password", "--auth=scram-sha-256"]
        subprocess.run(
            [_INITDB, "data", *account, "--encoding=UTF8", "--no-locale", "--no-sync"], check=True, **quietly
        )
        server = [
            Path(_INITDB).with_name("postgres"),
            "-D",
            "data",
            "-h",
            "127.0.0.1",
            "-p",
            str(port),
            "-k",
            "",
        ]

        @contextmanager
        def started() -> Iterator[Postgres]:
            with running([*server, *options], signal.SIGINT, stderr=subprocess.DEVNULL, **quietly) as process:
                yield Postgres(process, port, password, started)

        with started() as postgres:
            yield postgres


@contextmanager
def redis_server(port: int | None = None, password: str | None = None) -> Iterator[Redis]:
    port, password = port or free_port(), password or secrets.token_hex(8)
    command = [
        "redis-server",
        "--bind",
        "127.0.0.1",
        "--port",
        str(port),
        "--save",
        "",
        "--requirepass",
        password,
    ]
    with running(command, stdout=subprocess.DEVNULL) as process:
        server = Redis(process, port, password)
        with redis.Redis.from_url(server.url) as connection:
            eventually(connection.ping, redis.ConnectionError, seconds=60)
        yield server
