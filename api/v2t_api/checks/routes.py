from uuid import UUID

from v2t.cases.access import readable
from v2t.checks import service, tables
from v2t.jobs.service import cancel
from v2t_api.checks.schemas import Check, CheckSummary, NewCheck
from v2t_api.guard import Calling, guarded_router
from v2t_api.lists import JobsListed
from v2t_api.schemas import Page, Wait

router = guarded_router("Checks")


@router.post("/subjects/{subject_id}/checks", status_code=202)
async def check_enrolments(subject_id: UUID, call: Calling, body: NewCheck | None = None) -> Check:
    """What training would make of the enrolments that are ready, found without training."""
    pronunciations = (body or NewCheck()).pronunciations or {}
    return await call.show(Check, service.request_check, subject_id, pronunciations)


@router.get("/subjects/{subject_id}/checks")
async def list_checks(subject_id: UUID, listing: JobsListed, call: Calling) -> Page[CheckSummary]:
    return await call.show(Page[CheckSummary], service.list_checks, subject_id, listing.paging)


@router.get("/checks/{check_id}")
async def get_check(check_id: UUID, call: Calling, wait: Wait = 0) -> Check:
    return await call.show_job(wait, Check, readable, tables.Check, check_id)


@router.post("/checks/{check_id}/cancel")
async def cancel_check(check_id: UUID, call: Calling) -> Check:
    return await call.show(Check, cancel, tables.Check, check_id)
