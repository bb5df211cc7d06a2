"""What every route under /v1 passes through."""

from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Header, Request, Response
from fastapi.routing import APIRoute

from v2t_api.bodies import MAX_JSON_BYTES, limited
from v2t_api.calls import AlreadyAnsweredError, Call
from v2t_api.credentials import BEARER
from v2t_api.problems import DOCUMENTED


async def _note_key(
    request: Request,
    idempotency_key: Annotated[
        str | None,
        Header(
            alias="Idempotency-Key",
            min_length=1,
            max_length=255,
            description="Repeat it with the same request, to get the first reply and do nothing twice.",
        ),
    ] = None,
) -> None:
    request.state.call.idempotency_key = idempotency_key


_KEYED = Depends(_note_key)


class _GuardedRoute(APIRoute):
    """Checks the caller, and bounds a JSON body, before FastAPI reads any of it."""

    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        if "POST" in options["methods"] and _KEYED not in options["dependencies"]:
            options["dependencies"] = [*options["dependencies"], _KEYED]
        super().__init__(path, endpoint, **options)

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def guarded(request: Request) -> Response:
            call = await request.app.state.gate.admit(request, self.name)
            if self.body_field:
                request = limited(request, MAX_JSON_BYTES)
                await _note_json(request, call)
            try:
                return await handle(request)
            except AlreadyAnsweredError as answer:
                headers = {"Idempotent-Replayed": "true"}
                return Response(answer.body, self.status_code or 200, headers, "application/json")

        return guarded


async def _note_json(request: Request, call: Call) -> None:
    """FastAPI then checks the same body against the route's schema, and reports what is wrong with it."""
    with suppress(ValueError, RecursionError):
        call.content = body = await request.json()
        call.metadata = body.get("metadata") if isinstance(body, dict) else None


def guarded_router(tag: str) -> APIRouter:
    return APIRouter(
        prefix="/v1",
        tags=[tag],
        route_class=_GuardedRoute,
        dependencies=[Depends(BEARER)],  # Puts the scheme in the OpenAPI document.
        responses=DOCUMENTED,
    )


async def _call(request: Request) -> Call:
    call: Call = request.state.call
    return call


Calling = Annotated[Call, Depends(_call)]
