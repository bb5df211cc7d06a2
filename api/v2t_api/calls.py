"""How a route calls a service: as a known caller, in one transaction, on one thread, and on the record."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Concatenate, ParamSpec, TypeVar
from uuid import UUID

import anyio
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel
from sqlalchemy.exc import IntegrityError

from v2t.audit.canonical import digest
from v2t.audit.deeds import Actor, Deed
from v2t.database import now
from v2t.errors import ConflictError, ForbiddenError, NotFoundError, OnHoldError, OvertakenError
from v2t.jobs.cap import keep_within
from v2t.jobs.service import has_ended
from v2t.jobs.tables import UNFINISHED
from v2t.jobs.tables import Job as JobRow
from v2t.replies.service import Keyed, earlier_reply, keep_reply
from v2t.runtime import Runtime
from v2t.transaction import Transaction
from v2t.users.service import Caller
from v2t_api.schemas import Job

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Shown = TypeVar("Shown", bound=BaseModel)
ShownJob = TypeVar("ShownJob", bound=Job)
Service = Callable[Concatenate[Transaction, Caller, Arguments], Result]


class AlreadyAnsweredError(Exception):
    """The request repeats an earlier one under the same key, and gets that one's reply."""

    def __init__(self, body: str) -> None:
        self.body = body


async def transact(
    runtime: Runtime, work: Callable[[Transaction], Result], deed: Deed | None = None
) -> Result:
    """Run a whole transaction on one thread.

    A request therefore never holds a connection while it waits for a thread, which would deadlock a burst.
    """

    def run() -> Result:
        with runtime.transaction(deed) as tx:
            return work(tx)

    return await run_in_threadpool(run)


@dataclass
class Call:
    """`run`, `show` and `show_job` each write one audit entry, and any refusal of access writes one."""

    runtime: Runtime
    caller: Caller
    action: str
    details: dict[str, Any]
    """For the audit log."""
    is_stopping: Callable[[], bool]
    idempotency_key: str | None = None
    content: object = None
    """The body as JSON values, once it has arrived. It tells a repeated request from a different one."""
    metadata: dict[str, Any] | None = None
    job_id: UUID | None = None
    """Of the job that it made or showed, for its line in the log."""
    last_step: Callable[[Transaction], None] = lambda _: None
    """It follows the service of `show`, in the same transaction."""

    async def check(
        self, service: Service[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        """A look that only prepares for the request's real work, which has the entry."""
        return await self._logged(lambda tx: service(tx, self.caller, *args, **kwargs), is_look=True)

    async def run(
        self, service: Service[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        return await self._logged(lambda tx: service(tx, self.caller, *args, **kwargs))

    async def show(
        self,
        schema: type[Shown],
        service: Service[Arguments, object],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Shown:
        """Run the service, and give what it returns in the schema's shape."""

        def work(tx: Transaction) -> Shown:
            shown = schema.model_validate(service(tx, self.caller, *args, **kwargs), from_attributes=True)
            self.last_step(tx)
            return shown

        if self.idempotency_key is None:
            return await self._logged(work)
        return await self._once(work, self._keyed)

    async def replay(self) -> None:
        """Give the earlier reply now, if there is one, for a request that uses up what it needs."""
        if self.idempotency_key is None or not await self.check(earlier_reply, self._keyed):
            return
        if body := await self.run(earlier_reply, self._keyed):
            raise AlreadyAnsweredError(body)

    @property
    def _keyed(self) -> Keyed:
        return Keyed(digest(self.idempotency_key), digest([self.action, self.details["path"], self.content]))

    async def show_job(
        self,
        wait: float,
        schema: type[ShownJob],
        service: Service[Arguments, JobRow],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> ShownJob:
        """The same for a job, once it has ended or `wait` seconds have passed."""

        def unless_unfinished(tx: Transaction) -> ShownJob | JobRow:
            """A job that has ended is shown at the first look, which then has the entry."""
            job = service(tx, self.caller, *args, **kwargs)
            tx.deed.only_if_made = is_look = job.status in UNFINISHED
            return job if is_look else schema.model_validate(job, from_attributes=True)

        if wait:
            job = await self._logged(unless_unfinished)
            if not isinstance(job, JobRow):
                return job
            await self._ending(job, wait)
        return await self.show(schema, service, *args, **kwargs)

    async def _logged(
        self, work: Callable[[Transaction], Result], is_look: bool = False, tries: int = 5
    ) -> Result:
        def labelling(tx: Transaction) -> Result:
            tx.caller_metadata = self.metadata
            result = work(tx)
            keep_within(tx, self.caller, self.runtime.settings.max_unfinished_jobs)
            self.job_id = result.id if isinstance(result, Job) else None
            return result

        actor = Actor(self.caller.name, self.caller.id)
        deed = Deed(self.action, actor, dict(self.details), only_if_made=is_look)
        try:
            return await transact(self.runtime, labelling, deed)
        except (ForbiddenError, NotFoundError, OnHoldError) as error:
            await transact(self.runtime, lambda _: None, deed.refused(error.code))
            raise
        except OvertakenError:
            if tries == 1:
                raise
            return await self._logged(work, is_look, tries - 1)

    async def _once(self, work: Callable[[Transaction], Shown], request: Keyed) -> Shown:
        def unless_answered(tx: Transaction) -> Shown | str:
            if (body := earlier_reply(tx, self.caller, request)) is not None:
                return body
            shown = work(tx)
            keep_reply(tx, self.caller, request, shown.model_dump_json())
            return shown

        try:
            answer = await self._logged(unless_answered)
        except (IntegrityError, ConflictError):  # A twin of the request may have committed meanwhile.
            if not await self.check(earlier_reply, request):
                raise
            answer = await self._logged(unless_answered)
        if isinstance(answer, str):
            raise AlreadyAnsweredError(answer)
        return answer

    async def _ending(self, job: JobRow, seconds: float) -> None:
        """The older the job, the less a moment's delay matters. No thread or connection is held meanwhile."""
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0 and not self.is_stopping():
            age = (now() - job.created_at).total_seconds()
            await anyio.sleep(min(max(age / 20, 0.025), 0.25, left))
            if await transact(self.runtime, lambda tx: has_ended(tx, job.id)):
                return
