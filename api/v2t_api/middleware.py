"""What surrounds every request, even one that fails: its id, its headers, its log line and its metrics."""

import asyncio
import logging
import re
import time
from http import HTTPMethod
from uuid import uuid4

from fastapi import FastAPI
from starlette.datastructures import Headers
from starlette.types import Message, Receive, Scope, Send
from structlog.contextvars import bound_contextvars

from v2t.errors import UnavailableError
from v2t_api.addresses import address_of
from v2t_api.problems import problem_for
from v2t_api.security_headers import secure

_ID = re.compile(r"[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}", re.IGNORECASE)
"""Any other text in a path or a header may be someone's words, and is not logged."""
_CUT_OFF = (
    "The service stopped before it could answer. Send the request again, with the same Idempotency-Key."
)

log = logging.getLogger(__name__)
requests = logging.getLogger("v2t_api.requests")


class Observed:
    """It wraps the app, as middleware that is added to it would not see the reply to an unexpected error."""

    def __init__(self, app: FastAPI) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        started, request_id, status = time.perf_counter(), _request_id(scope), 0

        async def sending(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                secure(message, scope["path"])
                message["headers"].append((b"x-request-id", request_id.encode()))
            await send(message)

        with bound_contextvars(request_id=request_id):
            try:
                await self._app(scope, receive, sending)
            except asyncio.CancelledError:  # The time that a shutdown allows has run out.
                if not status:
                    await problem_for(UnavailableError("shutting_down", _CUT_OFF, 1))(scope, receive, sending)
            except Exception:
                log.exception("A request met an unexpected error.")
            self._record(scope, status, time.perf_counter() - started)

    def _record(self, scope: Scope, status: int, seconds: float) -> None:
        method = scope["method"] if scope["method"] in HTTPMethod.__members__ else "OTHER"
        route = getattr(scope.get("route"), "path", "unmatched")
        self._app.state.metrics.observe(method, route, status, seconds)
        if status != 200 or not route.startswith(("/health/", "/metrics")):
            fields = {
                "method": method,
                "route": route,
                "status": status,
                "duration_ms": round(seconds * 1e3, 1),
            }
            requests.info("Request", extra={"fields": fields | _particulars(scope)})


def _request_id(scope: Scope) -> str:
    given = Headers(scope=scope).get("x-request-id", "")
    return given if _ID.fullmatch(given) else uuid4().hex


def _particulars(scope: Scope) -> dict[str, str]:
    state = scope.get("state", {})
    known = {name: text for name, text in scope.get("path_params", {}).items() if _ID.fullmatch(str(text))}
    known |= {"address": address_of(scope), "code": state.get("problem_code")}
    if call := state.get("call"):
        known |= {"user_id": call.caller.id, "job_id": call.job_id}
    return {name: str(value) for name, value in known.items() if value}
