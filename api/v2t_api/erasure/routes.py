from typing import Annotated, Any
from uuid import UUID

from fastapi import Query, Response
from fastapi.concurrency import run_in_threadpool

from v2t.erasure import service
from v2t.erasure.remnants import remove_remnants
from v2t_api.calls import Call
from v2t_api.guard import Calling, guarded_router

router = guarded_router("Erasure")

Cascade = Annotated[
    bool, Query(description="Also erase the other clips, models and validations that need it.")
]
_ANSWERS: dict[str, Any] = {
    "status_code": 204,
    "responses": {202: {"description": "The records are gone, and the sweeper will remove what is left."}},
}


@router.delete("/clips/{clip_id}", **_ANSWERS)
async def erase_clip(clip_id: UUID, call: Calling, cascade: Cascade = False) -> Response:
    """Evidence, with its faces and every result that read it. It cannot be undone."""
    await call.run(service.erase_clip, clip_id, cascade)
    return await _finished(call)


@router.delete("/subjects/{subject_id}", **_ANSWERS)
async def erase_subject(subject_id: UUID, call: Calling, cascade: Cascade = False) -> Response:
    """With their enrolments, their models and the results of those. Evidence stays. It cannot be undone."""
    await call.run(service.erase_subject, subject_id, cascade)
    return await _finished(call)


@router.delete("/cases/{case_id}", **_ANSWERS)
async def erase_case(case_id: UUID, call: Calling) -> Response:
    """Everything but its audit entries. It cannot be undone."""
    await call.run(service.erase_case, case_id)
    return await _finished(call)


async def _finished(call: Call) -> Response:
    return Response(status_code=204 if await run_in_threadpool(remove_remnants, call.runtime) else 202)
