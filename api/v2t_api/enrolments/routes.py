from uuid import UUID

from fastapi import Request

from v2t.cases.access import readable, writable
from v2t.enrolments import service, tables
from v2t.subjects.tables import Subject
from v2t_api.calls import Calling, guarded_router
from v2t_api.enrolments.schemas import ENROLMENT_FORM, Correction, Enrolment, what_was_said
from v2t_api.exhibits import exhibit_in
from v2t_api.schemas import Page, Paged
from v2t_api.uploads import documented, received

router = guarded_router("Enrolments")


@router.post("/subjects/{subject_id}/enrolments", status_code=201, openapi_extra=documented(ENROLMENT_FORM))
async def enrol(subject_id: UUID, request: Request, call: Calling) -> Enrolment:
    """Footage of the subject whose words are known."""
    await call.run(writable, Subject, subject_id)
    async with received(request, call.runtime, ENROLMENT_FORM) as parts:
        said, exhibit = what_was_said(parts), exhibit_in(parts)
        return await call.show(Enrolment, service.enrol, subject_id, parts["file"], said, exhibit)


@router.get("/subjects/{subject_id}/enrolments")
async def list_enrolments(subject_id: UUID, paging: Paged, call: Calling) -> Page[Enrolment]:
    return await call.show(Page[Enrolment], service.list_enrolments, subject_id, paging)


@router.get("/enrolments/{enrolment_id}")
async def get_enrolment(enrolment_id: UUID, call: Calling) -> Enrolment:
    return await call.show(Enrolment, readable, tables.Enrolment, enrolment_id)


@router.post("/enrolments/{enrolment_id}/correct", status_code=201)
async def correct_enrolment(enrolment_id: UUID, body: Correction, call: Calling) -> Enrolment:
    """A new enrolment of the same clip. It supersedes and withdraws this one. No model is changed."""
    return await call.show(Enrolment, service.correct, enrolment_id, body.text)


@router.post("/enrolments/{enrolment_id}/withdraw")
async def withdraw_enrolment(enrolment_id: UUID, call: Calling) -> Enrolment:
    """Leave the enrolment out of later models. It stays stored, because earlier models trace to it."""
    return await call.show(Enrolment, service.withdraw, enrolment_id)
