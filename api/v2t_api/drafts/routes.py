from uuid import UUID

from fastapi import Request

from v2t.cases.access import writable
from v2t.drafts import service
from v2t.enrolments import tables
from v2t_api.drafts.schemas import Draft
from v2t_api.enrolments.forms import documented_correction, received_correction
from v2t_api.enrolments.schemas import Enrolment
from v2t_api.guard import Calling, guarded_router
from v2t_api.schemas import Wait
from v2t_models.errors import InputError

_CONFIRMATION = documented_correction(
    title="Confirmation", required=["text"], examples=[{"text": "DC Jones: Where?\nMr Smith: At home."}]
)

router = guarded_router("Enrolments")


@router.get("/enrolments/{enrolment_id}/draft")
async def get_draft(enrolment_id: UUID, call: Calling, wait: Wait = 0) -> Draft:
    """The job that drafts the words of an enrolment that came with none."""
    return await call.show_job(wait, Draft, service.draft_of, enrolment_id)


@router.post("/enrolments/{enrolment_id}/draft", status_code=202)
async def draft_again(enrolment_id: UUID, call: Calling) -> Draft:
    """Start again after a draft that failed or was cancelled. Any other draft is returned as it is."""
    return await call.show(Draft, service.draft_again, enrolment_id)


@router.post("/enrolments/{enrolment_id}/draft/cancel")
async def cancel_draft(enrolment_id: UUID, call: Calling) -> Draft:
    return await call.show(Draft, service.cancel_draft, enrolment_id)


@router.post("/enrolments/{enrolment_id}/confirm", openapi_extra=_CONFIRMATION)
async def confirm_draft(enrolment_id: UUID, request: Request, call: Calling) -> Enrolment:
    """Send the words that you have read and corrected. Only then can the enrolment be trained on."""
    await call.check(writable, tables.Enrolment, enrolment_id)
    async with received_correction(request, call) as (said, changes):
        if said is None:
            detail = "Send the words that you have checked, as `text` or as a `transcript` file."
            raise InputError("invalid_request", detail)
        return await call.show(Enrolment, service.confirm, enrolment_id, said, changes)
