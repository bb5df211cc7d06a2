from uuid import UUID

from v2t.surveys import service
from v2t_api.calls import Calling, guarded_router
from v2t_api.schemas import Wait
from v2t_api.surveys.schemas import Survey

router = guarded_router("Faces")


@router.get("/clips/{clip_id}/faces")
async def get_faces(clip_id: UUID, call: Calling, wait: Wait = 0) -> Survey:
    """Where and when faces are in view. This is a job, and the first request starts it."""
    return await call.show_job(wait, Survey, service.survey_of, clip_id)


@router.post("/clips/{clip_id}/faces", status_code=202)
async def survey_again(clip_id: UUID, call: Calling) -> Survey:
    """Start again after a survey that failed or was cancelled. Any other survey is returned as it is."""
    return await call.show(Survey, service.survey_again, clip_id)


@router.post("/clips/{clip_id}/faces/cancel")
async def cancel_survey(clip_id: UUID, call: Calling) -> Survey:
    return await call.show(Survey, service.cancel_survey, clip_id)
