from uuid import UUID

from v2t.cases.access import readable
from v2t.jobs.service import cancel
from v2t.models import service, tables
from v2t.models.sheet import validation_sheet
from v2t_api.guard import Calling, guarded_router
from v2t_api.lists import JobsListed
from v2t_api.models.schemas import Model, ModelSummary, NewModel
from v2t_api.schemas import Page, Wait
from v2t_models.validation.sheet import Sheet

router = guarded_router("Models")


@router.post("/subjects/{subject_id}/models", status_code=202)
async def train_model(subject_id: UUID, call: Calling, body: NewModel | None = None) -> Model:
    """Learn the subject's lips from every enrolment that is ready."""
    body = body or NewModel()
    return await call.show(
        Model,
        service.request_model,
        subject_id,
        recipe=body.recipe or "default",
        pronunciations=body.pronunciations or {},
        match_clip_id=body.match_clip_id,
        match_face_id=body.match_face_id,
        pairs=[each.asked for each in body.pairs or ()],
    )


@router.get("/subjects/{subject_id}/models")
async def list_models(subject_id: UUID, listing: JobsListed, call: Calling) -> Page[ModelSummary]:
    return await call.show(Page[ModelSummary], service.list_models, subject_id, listing.paging)


@router.get("/models/{model_id}")
async def get_model(model_id: UUID, call: Calling, wait: Wait = 0) -> Model:
    return await call.show_job(wait, Model, readable, tables.Model, model_id)


@router.get("/models/{model_id}/validation-sheet")
async def get_validation_sheet(model_id: UUID, call: Calling) -> Sheet:
    """What the model made of enrolment that it was not trained on, through simulated cameras."""
    return await call.run(validation_sheet, model_id)


@router.post("/models/{model_id}/cancel")
async def cancel_model(model_id: UUID, call: Calling) -> Model:
    return await call.show(Model, cancel, tables.Model, model_id)
