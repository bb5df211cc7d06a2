"""How a route calls a service: as a known caller, in one transaction, on one thread."""

import time
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Annotated, Any, Concatenate, ParamSpec, TypeVar
from uuid import UUID

import anyio
from fastapi import APIRouter, Depends, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.routing import APIRoute
from fastapi.security import HTTPBearer
from pydantic import BaseModel

from v2t.errors import UnauthenticatedError
from v2t.jobs.service import has_ended
from v2t.jobs.tables import UNFINISHED
from v2t.runtime import Runtime, Transaction
from v2t.users.service import Caller, authenticate
from v2t_api.bodies import MAX_JSON_BYTES, limited
from v2t_api.problems import DOCUMENTED
from v2t_api.schemas import Job

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Shown = TypeVar("Shown", bound=BaseModel)
ShownJob = TypeVar("ShownJob", bound=Job)
Service = Callable[Concatenate[Transaction, Caller, Arguments], object]

_BEARER = HTTPBearer(scheme_name="ApiKey", description="A key from `v2t keys create`.", auto_error=False)


async def transact(runtime: Runtime, work: Callable[[Transaction], Result]) -> Result:
    """Run a whole transaction on one thread.

    A request therefore never holds a connection while it waits for a thread, which would deadlock a burst.
    """

    def run() -> Result:
        with runtime.transaction() as tx:
            return work(tx)

    return await run_in_threadpool(run)


@dataclass(frozen=True)
class Call:
    runtime: Runtime
    caller: Caller

    async def run(
        self,
        service: Callable[Concatenate[Transaction, Caller, Arguments], Result],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        return await transact(self.runtime, lambda tx: service(tx, self.caller, *args, **kwargs))

    async def show(
        self,
        schema: type[Shown],
        service: Service[Arguments],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Shown:
        """Run the service, and give what it returns in the schema's shape."""
        return await transact(
            self.runtime,
            lambda tx: schema.model_validate(service(tx, self.caller, *args, **kwargs), from_attributes=True),
        )

    async def show_job(
        self,
        wait: float,
        schema: type[ShownJob],
        service: Service[Arguments],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> ShownJob:
        """The same for a job, once it has ended or `wait` seconds have passed."""
        job = await self.show(schema, service, *args, **kwargs)
        if not wait or job.status not in UNFINISHED:
            return job
        await self._ending(job.id, wait)
        return await self.show(schema, service, *args, **kwargs)

    async def _ending(self, job_id: UUID, seconds: float) -> None:
        """Look often at first, for short jobs. No thread or connection is held between looks."""
        started = time.monotonic()
        while (waited := time.monotonic() - started) < seconds:
            await anyio.sleep(min(max(waited / 10, 0.015), 0.25, seconds - waited))
            if await transact(self.runtime, lambda tx: has_ended(tx, job_id)):
                return


class _GuardedRoute(APIRoute):
    """Checks the key, and bounds a JSON body, before FastAPI reads any of it."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def guarded(request: Request) -> Response:
            bearer = await _BEARER(request)
            if bearer is None:
                raise UnauthenticatedError("no_key", "Send a key in the header `Authorization: Bearer KEY`.")
            runtime = request.app.state.runtime
            caller = await transact(runtime, lambda tx: authenticate(tx, bearer.credentials))
            request.state.call = Call(runtime, caller)
            return await handle(limited(request, MAX_JSON_BYTES) if self.body_field else request)

        return guarded


def guarded_router(tag: str) -> APIRouter:
    return APIRouter(
        prefix="/v1",
        tags=[tag],
        route_class=_GuardedRoute,
        dependencies=[Depends(_BEARER)],  # Puts the scheme in the OpenAPI document.
        responses=DOCUMENTED,
    )


async def _call(request: Request) -> Call:
    call: Call = request.state.call
    return call


Calling = Annotated[Call, Depends(_call)]
