"""Every error leaves as an RFC 9457 problem with a stable `code`."""

import json
import logging
from collections.abc import Mapping
from http import HTTPMethod, HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field
from sqlalchemy import exc
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.routing import Match, Mount

from v2t.archives.faults import Fault, MembersError
from v2t.errors import (
    ConflictError,
    ForbiddenError,
    NotFoundError,
    NotNowError,
    TooManyError,
    UnauthenticatedError,
)
from v2t.files.faults import FULL, StoreUnavailableError, is_disk_full
from v2t_models.errors import InputError

MEDIA_TYPE = "application/problem+json"

_STATUS_OF = {UnauthenticatedError: 401, ForbiddenError: 403, NotFoundError: 404, ConflictError: 409}
_CODE_OF = {400: "bad_request", 404: "not_found", 405: "method_not_allowed", 413: "request_too_large"}
_CODE_OF |= {
    408: "request_timeout",
    412: "unsupported_version",
    415: "unsupported_media_type",
    416: "bad_range",
}
_FAULTS_NAMED = 10

log = logging.getLogger(__name__)


class Problem(BaseModel):
    type: str = "about:blank"
    title: str
    status: int
    code: str = Field(description="Stable, for programs.")
    detail: str = Field(description="The cause and the remedy, for people.")
    members: list[Fault] | None = Field(default=None, description="With `bad_members`: each one at fault.")


_SCHEMA = {"$ref": "#/components/schemas/Problem"}
DOCUMENTED: dict[int | str, dict[str, Any]] = {
    status: {"description": description, "content": {MEDIA_TYPE: {"schema": _SCHEMA}}}
    for status, description in {"4XX": "The request was refused.", "5XX": "The service failed."}.items()
}


def handle_errors(app: FastAPI) -> None:
    expected = (InputError, RequestValidationError, HTTPException, ClientDisconnect, exc.OperationalError)
    for kind in (*expected, Exception):
        app.add_exception_handler(kind, _handle)
    app.add_exception_handler(OSError, _handle_storage)


async def _handle_storage(request: Request, error: Exception) -> Response:
    """An unexpected error closes the connection, so a caller who is still sending would miss the answer."""
    if is_disk_full(error) or isinstance(error, StoreUnavailableError):
        return await _handle(request, error)
    raise error


class ProblemResponse(Response):
    def __init__(self, problem: Problem, headers: Mapping[str, str] | None) -> None:
        # json.dumps escapes what UTF-8 cannot carry, such as a lone surrogate quoted from the request.
        super().__init__(
            json.dumps(problem.model_dump(exclude_none=True)), problem.status, headers, MEDIA_TYPE
        )
        self.code = problem.code


async def _handle(request: Request, error: Exception) -> Response:
    response = problem_for(error)
    request.state.problem_code = response.code
    if response.status_code == 405:
        response.headers["Allow"] = _allowed(request) or response.headers.get("Allow", "")
    return response


def _allowed(request: Request) -> str:
    """Starlette names the methods of only the first route that has the path."""
    scopes = ({**request.scope, "method": method.value} for method in HTTPMethod)
    routes = [route for route in request.app.routes if not isinstance(route, Mount)]
    return ", ".join(s["method"] for s in scopes if any(r.matches(s)[0] is Match.FULL for r in routes))


def problem_for(error: Exception) -> ProblemResponse:
    match error:
        case NotNowError():
            status = 429 if isinstance(error, TooManyError) else 503
            return _problem(status, error.code, error.detail, {"Retry-After": str(error.retry_seconds)})
        case MembersError():
            return _problem(422, error.code, error.detail, members=error.faults)
        case InputError():
            return _problem(_status_of(error), error.code, error.detail)
        case RequestValidationError():
            return _invalid(error)
        case HTTPException(status_code=status):
            return _problem(status, _CODE_OF.get(status, "http_error"), error.detail, error.headers)
        case ClientDisconnect():
            return _problem(400, "bad_request", "The request was cut short.")
        case _ if is_disk_full(error):
            log.error("A disk is full.")
            return _problem(507, "storage_full", FULL)
        case exc.OperationalError() | exc.TimeoutError():
            log.error("The database is not available: %s", error)
            return _problem(503, "unavailable", "The database is not available.", {"Retry-After": "5"})
        case StoreUnavailableError():
            log.error("%s", error)
            return _problem(503, "unavailable", "The file store is not available.", {"Retry-After": "5"})
    return _problem(500, "internal_error", "The service met an unexpected error. Its log has the cause.")


def _status_of(error: InputError) -> int:
    return next((status for kind, status in _STATUS_OF.items() if isinstance(error, kind)), 422)


def _invalid(error: RequestValidationError) -> ProblemResponse:
    faults = error.errors()
    if any(fault["loc"][0] == "path" for fault in faults):
        return _problem(404, "not_found", "There is no such record.")
    named = (".".join(f"{step!s:.80}" for step in fault["loc"]) + f": {fault['msg']}" for fault in faults)
    return _problem(422, "invalid_request", "; ".join(list(named)[:_FAULTS_NAMED]))


def _problem(
    status: int,
    code: str,
    detail: str,
    headers: Mapping[str, str] | None = None,
    members: list[Fault] | None = None,
) -> ProblemResponse:
    problem = Problem(
        title=HTTPStatus(status).phrase, status=status, code=code, detail=detail, members=members
    )
    if status == 401:
        headers = {"WWW-Authenticate": "Bearer"}
    return ProblemResponse(problem, headers)
