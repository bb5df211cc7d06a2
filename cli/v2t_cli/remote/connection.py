"""A client for people: it checks what they typed, and outlasts a restart of the server."""

import random
import re
import ssl
from contextlib import closing, suppress
from pathlib import Path
from time import sleep
from typing import Any
from uuid import uuid4

import httpx

from v2t.urls import is_safe_url
from v2t_cli.client import Client, checked, problem_in, stranger
from v2t_cli.display import say
from v2t_cli.remote.server import SLOW_ANSWER_SECONDS
from v2t_models.errors import InputError

PATIENCE_SECONDS = 300
FIRST_PAUSE_SECONDS = 0.5
_LONGEST_PAUSE_SECONDS = 15
_BUSY = 429
_PASSING = (_BUSY, 502, 503, 504)


class Connection(Client):
    """Every POST has an `Idempotency-Key`, so any request can be repeated."""

    def __init__(self, url: str, key: str, ca_file: Path | None = None) -> None:
        base = server_url(url)
        super().__init__(str(base), key, _trust(base, ca_file))
        if not is_safe_url(str(base)):
            say(f"Warning: {base} is plain http. The key, the footage and the words travel unencrypted.")
        self._has_answered = False
        greeting = self.request("GET", "/v1/me")
        if not re.match(rb'\s*\{.*"role"', greeting.content, re.DOTALL):
            raise stranger(greeting)
        self._has_answered = True

    def request(self, method: str, path: str, stream: bool = False, **options: Any) -> httpx.Response:
        """Until v2t has answered, the URL may be wrong, so only its own 429 or 503 is tried again."""
        request = self.http.build_request(method, path, **options)
        if method == "POST":
            request.headers.setdefault("Idempotency-Key", str(uuid4()))
        pause, waited = FIRST_PAUSE_SECONDS, 0.0
        while True:
            may_wait = self._has_answered and waited < PATIENCE_SECONDS
            try:
                response = self.http.send(request, stream=stream)
            except httpx.TransportError as error:
                if not may_wait:
                    raise self._unreachable(error) from None
                cause, seconds = "The connection was lost", pause
            else:
                if not self._is_passing(response, waited):
                    return checked(response)
                response.close()
                cause, seconds = f"The server answered {response.status_code}", _asked_wait(response) or pause
                if problem := problem_in(response):
                    cause += f": {problem.detail.rstrip('.')}"
            say(f"{cause}. Trying again in {seconds:g} s.")
            sleep(seconds * random.uniform(1, 1.2))
            pause, waited = min(pause * 2, _LONGEST_PAUSE_SECONDS), waited + seconds

    def download(self, path: str, target: Path, **query: str) -> None:
        response = self.request("GET", path, stream=True, params=query, timeout=SLOW_ANSWER_SECONDS)
        try:
            with closing(response), target.open("wb") as stream:
                stream.writelines(response.iter_bytes())
        except httpx.TransportError as error:
            raise self._unreachable(error) from None

    def _unreachable(self, error: httpx.TransportError) -> InputError:
        remedy = "Run the command again." if self._has_answered else "Check --url or V2T_URL."
        if "CERTIFICATE_VERIFY_FAILED" in str(error):
            remedy = "If your organisation has its own certificate authority, name it with --ca-file."
        cause = str(error).rstrip(".") or "it took too long"
        return InputError("unreachable", f"v2t cannot be reached at {self.http.base_url}: {cause}. {remedy}")

    def _is_passing(self, response: httpx.Response, waited: float) -> bool:
        problem = problem_in(response)
        if problem and problem.status == _BUSY:
            return problem.code != "too_many_failures"  # No wait mends a wrong key.
        is_known = bool(problem) or self._has_answered
        return response.status_code in _PASSING and is_known and waited < PATIENCE_SECONDS


def server_url(text: str) -> httpx.URL:
    """The address of the API or of its docs stands for the server's."""
    with suppress(httpx.InvalidURL, ValueError):
        url = httpx.URL(text.strip())
        if url.scheme in ("http", "https") and url.host.encode("idna") and not url.userinfo:
            path = re.sub(r"(/v1|/docs)?/*$", "", url.path, count=1)
            return url.copy_with(path=path, query=None, fragment=None)
    raise InputError("bad_url", "--url or V2T_URL must be like https://v2t.example, with no password in it.")


def _trust(url: httpx.URL, ca_file: Path | None) -> ssl.SSLContext:
    """The system's authorities are slow to load, so plain http gets a context that trusts none."""
    tls = ssl.create_default_context() if url.scheme == "https" else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    if ca_file:
        try:
            tls.load_verify_locations(ca_file)
        except OSError:
            raise InputError(
                "bad_file", f"{ca_file} is not a readable file of certificates in PEM."
            ) from None
    return tls


def _asked_wait(response: httpx.Response) -> float:
    wait = response.headers.get("retry-after", "")
    return min(float(wait), 3600) if wait.isdecimal() else 0
