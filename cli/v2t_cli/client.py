"""A caller of the REST API."""

import ssl
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import httpx

from v2t_models.errors import InputError
from v2t_models.progress import Progress, unreported

Json = dict[str, Any]

_SHORTEST_WAIT, _LONGEST_WAIT = 0.5, 10


class ProblemError(InputError):
    """The server refused a request."""

    def __init__(self, status: int, code: str, detail: str) -> None:
        super().__init__(code, detail)
        self.status = status


class Client:
    """Problems and failed jobs are raised as `InputError`."""

    def __init__(self, url: str, key: str, tls: ssl.SSLContext | bool = True) -> None:
        self.http = httpx.Client(
            base_url=url,
            headers={"Authorization": f"Bearer {key}"},
            timeout=httpx.Timeout(120, connect=10),
            verify=tls,
            trust_env=False,  # Footage must not pass through a proxy that the environment happens to name.
        )

    def request(self, method: str, path: str, **options: Any) -> httpx.Response:
        return checked(self.http.request(method, path, **options))

    def json(self, method: str, path: str, **options: Any) -> Json:
        response = self.request(method, path, **options)
        try:
            body: Json = response.json()
        except ValueError:
            raise stranger(response) from None
        return body

    def get(self, path: str, **query: Any) -> Json:
        return self.json("GET", path, params=query)

    def post(self, path: str, **fields: Any) -> Json:
        return self.json("POST", path, json=fields)

    def upload(self, path: str, video: Path, **fields: str) -> Json:
        with video.open("rb") as stream:
            return self.json("POST", path, files={"file": stream}, data=fields)

    def items(self, path: str, **query: Any) -> Iterator[Json]:
        """Of every page of a list."""
        page = self.get(path, limit=1000, **query)
        yield from page["items"]
        while page["next"]:
            page = self.get(path, limit=1000, cursor=page["next"], **query)
            yield from page["items"]

    def ending(self, path: str, progress: Progress = unreported) -> Json:
        """Wait for the job at `path` to end. Each look is in the audit log, so they grow further apart."""
        wait = _SHORTEST_WAIT
        while (job := self.get(path, wait=wait))["status"] in ("queued", "running"):
            progress(job["progress"])
            wait = min(round(wait * 1.2, 1), _LONGEST_WAIT)
        progress(1.0)
        return job

    def result(self, path: str, progress: Progress = unreported) -> Json:
        """Wait for the job at `path` to succeed."""
        job = self.ending(path, progress)
        if job["status"] != "succeeded":
            raise InputError(**job["error"] or {"code": "cancelled", "detail": "The job was cancelled."})
        return job

    def await_ready(self, is_starting: Callable[[], bool]) -> None:
        while is_starting():
            try:
                self.get("/health/ready")
                return
            except httpx.TransportError:
                time.sleep(0.05)
        raise InputError("unavailable", "The service ended before it was ready.")


def problem_in(response: httpx.Response) -> ProblemError | None:
    """v2t's own refusal, as against that of something in between."""
    if not response.headers.get("content-type", "").startswith("application/problem+json"):
        return None
    problem = response.json() if response.read() else {}  # The answer to HEAD has no body.
    code, detail = problem.get("code", "refused"), problem.get("detail", response.reason_phrase)
    return ProblemError(response.status_code, code, detail)


def checked(response: httpx.Response) -> httpx.Response:
    if response.is_success:
        return response
    raise problem_in(response) or stranger(response)


def stranger(response: httpx.Response) -> InputError:
    status = f"{response.status_code} {response.reason_phrase}"
    if response.has_redirect_location:
        status += f", which points to {response.headers['location']:.200}"
    return InputError(
        "not_v2t",
        f"{response.url.copy_with(query=None)} answered {status}, and not as v2t does. Check --url or "
        "V2T_URL. If it is right, a proxy in between refused the request or cannot reach v2t.",
    )
