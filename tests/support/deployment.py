"""The service as real processes."""

import os
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from v2t.settings import Settings
from v2t_cli.client import Client
from v2t_cli.processes import child, free_port

V2T = Path(sys.executable).with_name("v2t")


def environment(**settings: object) -> dict[str, str]:
    """This process's environment with these settings, and with none of the developer's own."""
    return os.environ | {
        f"V2T_{name.upper()}": str(settings.get(name) or "") for name in Settings.model_fields
    }


def v2t(*arguments: object, env: Mapping[str, str], check: bool = True) -> subprocess.CompletedProcess[str]:
    result = subprocess.run([V2T, *map(str, arguments)], env=env, capture_output=True, text=True, check=False)
    assert not (check and result.returncode), result.stderr
    return result


@dataclass
class Deployment:
    env: Mapping[str, str]
    stack: ExitStack
    log: IO[bytes] | None = None
    tracer: Sequence[str] = ()
    port: int = field(default_factory=free_port)
    processes: dict[str, subprocess.Popen] = field(default_factory=dict)

    def start(self, command: str, *arguments: str) -> subprocess.Popen:
        self.processes[command] = self.stack.enter_context(
            child(command, *arguments, env=self.env, output=self.log, under=self.tracer)
        )
        return self.processes[command]

    def connect(self, server: subprocess.Popen) -> None:
        key = v2t("keys", "create", "--name", "tester", "--role", "investigator", env=self.env).stdout
        self.client = Client(f"http://127.0.0.1:{self.port}", key.removesuffix("\n"))
        self.client.await_ready(lambda: server.poll() is None)

    def survey_path(self, video: Path) -> str:
        """Upload the video to a new case. Asking for this path starts a job that needs no model."""
        case = self.client.post("/v1/cases", reference="A/1", authority="Warrant")
        clip = self.client.upload(f"/v1/cases/{case['id']}/clips", video)
        return f"/v1/clips/{clip['id']}/faces"


@contextmanager
def embedded(tracer: Sequence[str] = (), **settings: object) -> Iterator[Deployment]:
    with ExitStack() as stack:
        service = Deployment(environment(**settings), stack, tracer=tracer)
        service.connect(service.start("serve", "--port", str(service.port)))
        yield service


@contextmanager
def deployed(
    log: IO[bytes] | None = None, tracer: Sequence[str] = (), **settings: object
) -> Iterator[Deployment]:
    """The API, a worker and the scheduler, each in its own process."""
    with ExitStack() as stack:
        service = Deployment(environment(**settings), stack, log, tracer)
        v2t("migrate", env=service.env)
        service.start("worker")
        service.start("scheduler")
        service.connect(service.start("api", "--port", str(service.port)))
        yield service
