from uuid import UUID

from fastapi import Response

from v2t.cases.access import readable
from v2t.jobs.service import cancel
from v2t.surveys import service, tables
from v2t_api.guard import Calling, guarded_router
from v2t_api.lists import JobsListed
from v2t_api.schemas import Page, Wait
from v2t_api.surveys.schemas import NewBox, Survey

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


@router.post("/clips/{clip_id}/surveys", status_code=202)
async def follow_box(clip_id: UUID, body: NewBox, call: Calling) -> Survey:
    """Follow the face in a drawn box, until it is lost. The result's one item is a face like any other."""
    return await call.show(Survey, service.follow_box, clip_id, body.box, body.start, body.end)


@router.get("/clips/{clip_id}/surveys")
async def list_surveys(clip_id: UUID, listing: JobsListed, call: Calling) -> Page[Survey]:
    return await call.show(Page[Survey], service.list_surveys, clip_id, listing.paging)


@router.get("/surveys/{survey_id}")
async def get_survey(survey_id: UUID, call: Calling, wait: Wait = 0) -> Survey:
    return await call.show_job(wait, Survey, readable, tables.Survey, survey_id)


@router.post("/surveys/{survey_id}/cancel")
async def cancel_any_survey(survey_id: UUID, call: Calling) -> Survey:
    return await call.show(Survey, cancel, tables.Survey, survey_id)


@router.get(
    "/faces/{face_id}/thumbnail", response_class=Response, responses={200: {"content": {"image/jpeg": {}}}}
)
async def get_thumbnail(face_id: UUID, call: Calling) -> Response:
    jpeg = await call.run(service.thumbnail_of, face_id)
    return Response(jpeg, media_type="image/jpeg")
