"""A throwaway S3 server, SeaweedFS, on loopback."""

import json
import secrets
import shutil
import signal
import socket
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from botocore.exceptions import BotoCoreError, ClientError

from tests.support.servers import eventually, running
from v2t.files.bucket import client_for
from v2t.settings import Settings

HAVE_S3 = bool(shutil.which("weed"))
BUCKET = "evidence"
_PARTS = ("s3", "master", "volume", "filer")

on_s3 = pytest.mark.parametrize("store_settings", ["s3"], indirect=True)
on_both_stores = pytest.mark.parametrize("store_settings", ["folder", "s3"], indirect=True)


@dataclass(frozen=True)
class S3:
    port: int
    secret: str

    def new_store(self, bucket: str = BUCKET) -> dict[str, str]:
        """Settings for a prefix of its own."""
        return {
            "store_url": f"s3://{bucket}/{secrets.token_hex(8)}",
            "store_endpoint": f"http://127.0.0.1:{self.port}",
            "store_access_key": "v2t",
            "store_secret_key": self.secret,
        }

    def client(self):
        return client_for(Settings(**self.new_store()))


@contextmanager
def s3_server() -> Iterator[S3]:
    names = [f"{part}.port{kind}" for part in _PARTS for kind in ("", ".grpc")]
    with ExitStack() as held:
        ports = {
            name: held.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1]
            for name in names
        }
    server = S3(ports["s3.port"], secrets.token_hex(8))
    keys = [{"accessKey": "v2t", "secretKey": server.secret}]
    options = ports | {
        "dir": ".",
        "ip": "127.0.0.1",
        "ip.bind": "127.0.0.1",
        "master.telemetry": "false",
        "master.electionTimeout": "100ms",
        "master.heartbeatInterval": "20ms",
        "master.volumeSizeLimitMB": 1000,
        "volume.max": 100,
        "filer.localSocket": "filer.sock",
        "s3": "true",
        "s3.config": "s3.json",
        "s3.localSocket": "s3.sock",
        "s3.port.iceberg": 0,
    }
    with TemporaryDirectory(prefix="v2t-s3-") as folder:
        identity = {"name": "v2t", "credentials": keys, "actions": ["Admin", "Read", "Write", "List"]}
        Path(folder, "s3.json").write_text(json.dumps({"identities": [identity]}))
        command = ["weed", "-logtostderr", "server", *(f"-{name}={value}" for name, value in options.items())]
        quietly = {"cwd": folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with ExitStack() as leftovers, running(command, signal.SIGKILL, **quietly):
            for part in _PARTS:  # Its parts talk through these, and no option moves them.
                path = Path(f"/tmp/seaweedfs-{part}-grpc-{ports[f'{part}.port.grpc']}.sock")
                leftovers.callback(path.unlink, missing_ok=True)
            client, starting = server.client(), (BotoCoreError, ClientError)
            eventually(lambda: client.create_bucket(Bucket=BUCKET), *starting, seconds=120)
            eventually(lambda: client.put_object(Bucket=BUCKET, Key="up", Body=b"1"), *starting, seconds=120)
            yield server
