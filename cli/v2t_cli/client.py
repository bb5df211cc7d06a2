"""A caller of the REST API."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import httpx

from v2t_models.errors import InputError
from v2t_models.progress import Progress, unreported

Json = dict[str, Any]


class Client:
    """Problems and failed jobs are raised as `InputError`."""

    def __init__(self, url: str, key: str) -> None:
        # Footage must not pass through a proxy that the environment happens to name.
        self.http = httpx.Client(
            base_url=url, headers={"Authorization": f"Bearer {key}"}, timeout=120, trust_env=False
        )

    def get(self, path: str, **query: Any) -> Json:
        return _body(self.http.get(path, params=query))

    def post(self, path: str, **fields: Any) -> Json:
        return _body(self.http.post(path, json=fields))

    def upload(self, path: str, video: Path, **fields: str) -> Json:
        with video.open("rb") as stream:
            return _body(self.http.post(path, files={"file": stream}, data=fields))

    def result(self, path: str, progress: Progress = unreported) -> Json:
        """Wait for the job at `path` to succeed."""
        while (job := self.get(path, wait=0.5))["status"] in ("queued", "running"):
            progress(job["progress"])
        if job["status"] != "succeeded":
            raise InputError(**job["error"] or {"code": "cancelled", "detail": "The job was cancelled."})
        progress(1.0)
        return job

    def await_ready(self, is_starting: Callable[[], bool]) -> None:
        while is_starting():
            try:
                self.get("/health/ready")
                return
            except httpx.TransportError:
                time.sleep(0.05)
        raise InputError("unavailable", "The service ended before it was ready.")


def _body(response: httpx.Response) -> Json:
    body: Json = response.json()
    if response.is_error:
        raise InputError(body["code"], body["detail"])
    return body
