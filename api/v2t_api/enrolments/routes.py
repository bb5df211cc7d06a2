from uuid import UUID

from fastapi import Request

from v2t.cases.access import readable, writable
from v2t.drafts.service import enrol_as_draft
from v2t.enrolments import service, tables
from v2t.enrolments.choices import Choice
from v2t.jobs.cap import require_room
from v2t.subjects.tables import Subject
from v2t_api.enrolments.forms import (
    ENROLMENT_FORM,
    changes_in,
    documented_correction,
    received_correction,
    what_was_said,
)
from v2t_api.enrolments.schemas import Enrolment, EnrolmentSummary
from v2t_api.exhibits import exhibit_in
from v2t_api.guard import Calling, guarded_router
from v2t_api.lists import LabelledListed
from v2t_api.schemas import Page
from v2t_api.uploads import documented, received
from v2t_models.drafting.extra import is_installed

router = guarded_router("Enrolments")


@router.post("/subjects/{subject_id}/enrolments", status_code=201, openapi_extra=documented(ENROLMENT_FORM))
async def enrol(subject_id: UUID, request: Request, call: Calling) -> Enrolment:
    """Footage of the subject and its words. With none, they are drafted from its sound for you to confirm."""
    await call.check(writable, Subject, subject_id)
    if is_installed():  # Whether it needs a draft, which is a job, is known only once it has all arrived.
        await call.check(require_room, call.runtime.settings.max_unfinished_jobs)
    async with received(request, call, ENROLMENT_FORM) as parts:
        said, exhibit, choice = what_was_said(parts), exhibit_in(parts), Choice(**changes_in(parts))
        if said is None:
            return await call.show(Enrolment, enrol_as_draft, subject_id, parts["file"], exhibit, choice)
        return await call.show(Enrolment, service.enrol, subject_id, parts["file"], said, exhibit, choice)


@router.get("/subjects/{subject_id}/enrolments")
async def list_enrolments(subject_id: UUID, listing: LabelledListed, call: Calling) -> Page[EnrolmentSummary]:
    return await call.show(Page[EnrolmentSummary], service.list_enrolments, subject_id, listing.paging)


@router.get("/enrolments/{enrolment_id}")
async def get_enrolment(enrolment_id: UUID, call: Calling) -> Enrolment:
    return await call.show(Enrolment, readable, tables.Enrolment, enrolment_id)


@router.post("/enrolments/{enrolment_id}/correct", status_code=201, openapi_extra=documented_correction())
async def correct_enrolment(enrolment_id: UUID, request: Request, call: Calling) -> Enrolment:
    """A new enrolment of the same clip. It supersedes and withdraws this one. No model is changed."""
    await call.check(writable, tables.Enrolment, enrolment_id)
    async with received_correction(request, call) as (said, changes):
        return await call.show(Enrolment, service.correct, enrolment_id, said, changes)


@router.post("/enrolments/{enrolment_id}/withdraw")
async def withdraw_enrolment(enrolment_id: UUID, call: Calling) -> Enrolment:
    """Leave the enrolment out of later models. It stays stored, because earlier models trace to it."""
    return await call.show(Enrolment, service.withdraw, enrolment_id)
