from uuid import UUID

from v2t.cases.access import readable
from v2t.jobs.service import cancel
from v2t.validations import service, tables
from v2t_api.guard import Calling, guarded_router
from v2t_api.lists import JobsListed
from v2t_api.schemas import Page, Wait
from v2t_api.validations.schemas import NewValidation, Validation, ValidationSummary

router = guarded_router("Validations")


@router.post("/models/{model_id}/validations", status_code=202)
async def validate_camera(model_id: UUID, body: NewValidation, call: Calling) -> Validation:
    """Measure the model on footage of the subject from a real camera, where the words are known."""
    return await call.show(
        Validation,
        service.request_validation,
        model_id,
        camera=body.camera,
        known=[service.KnownClip(clip.clip_id, clip.faces, clip.text) for clip in body.clips],
        pronunciations=body.pronunciations or {},
    )


@router.get("/models/{model_id}/validations")
async def list_validations(model_id: UUID, listing: JobsListed, call: Calling) -> Page[ValidationSummary]:
    return await call.show(Page[ValidationSummary], service.list_validations, model_id, listing.paging)


@router.get("/validations/{validation_id}")
async def get_validation(validation_id: UUID, call: Calling, wait: Wait = 0) -> Validation:
    return await call.show_job(wait, Validation, readable, tables.Validation, validation_id)


@router.post("/validations/{validation_id}/cancel")
async def cancel_validation(validation_id: UUID, call: Calling) -> Validation:
    return await call.show(Validation, cancel, tables.Validation, validation_id)
