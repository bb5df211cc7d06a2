from collections.abc import Sequence
from uuid import UUID

from fastapi import Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import PlainTextResponse

from v2t.cases.access import readable, writable
from v2t.enrolments.tables import Enrolment
from v2t.jobs.service import cancel
from v2t.landmarks import service, tables
from v2t.landmarks.frames import frame_of, png_of
from v2t_api.bodies import limited
from v2t_api.calls import Call
from v2t_api.erasure.races import unless_erased
from v2t_api.guard import Calling, guarded_router
from v2t_api.landmarks.schemas import (
    FrameNumber,
    KeyFrame,
    Layout,
    NewLandmarks,
    NewSuggestion,
    Suggestion,
    described_layout,
)
from v2t_api.lists import Listed
from v2t_api.schemas import Page, Wait
from v2t_models.tracking.points import Point
from v2t_models.tracking.pts import MAX_BYTES, pts_text, read_pts

router = guarded_router("Landmarks")

_FRAME = "/enrolments/{enrolment_id}/frames/{frame}"
_PTS_BODY = {"requestBody": {"required": True, "content": {"text/plain": {"schema": {"type": "string"}}}}}


@router.get("/landmarks/layout")
def get_layout() -> Layout:
    """The landmarks by name, in the order in which they are sent."""
    return described_layout()


@router.get(_FRAME, response_class=Response, responses={200: {"content": {"image/png": {}}}})
async def get_frame(enrolment_id: UUID, frame: FrameNumber, call: Calling) -> Response:
    """The picture as it is displayed: upright, with square pixels. Landmarks are in its pixels."""
    enrolment = await call.run(readable, Enrolment, enrolment_id)
    async with unless_erased(call, enrolment):
        png = await run_in_threadpool(png_of, call.runtime, enrolment.clip, frame)
    return Response(png, media_type="image/png")


@router.put(_FRAME + "/landmarks.pts", openapi_extra=_PTS_BODY)
async def put_pts(enrolment_id: UUID, frame: FrameNumber, request: Request, call: Calling) -> KeyFrame:
    """From a .pts file, where the top left pixel's centre is `1 1` and a hidden point is `-1 -1`."""
    enrolment = await call.check(writable, Enrolment, enrolment_id)
    return await _marked(call, enrolment, frame, read_pts(await limited(request, MAX_BYTES).body()))


@router.get(_FRAME + "/landmarks.pts", response_class=PlainTextResponse)
async def get_pts(enrolment_id: UUID, frame: FrameNumber, call: Calling) -> str:
    return pts_text((await call.run(service.key_frame_at, enrolment_id, frame)).marks.points)


@router.put(_FRAME + "/landmarks")
async def put_landmarks(
    enrolment_id: UUID, frame: FrameNumber, body: NewLandmarks, call: Calling
) -> KeyFrame:
    """As with a .pts file, this makes a new record, which supersedes the frame's last."""
    return await _marked(call, await call.check(writable, Enrolment, enrolment_id), frame, body.points)


@router.get(_FRAME + "/landmarks")
async def get_landmarks(enrolment_id: UUID, frame: FrameNumber, call: Calling) -> KeyFrame:
    return await call.show(KeyFrame, service.key_frame_at, enrolment_id, frame)


@router.delete(_FRAME + "/landmarks", status_code=204)
async def withdraw_landmarks(enrolment_id: UUID, frame: FrameNumber, call: Calling) -> None:
    """Leave them out of later models. They stay stored, because earlier models trace to them."""
    await call.run(service.unmark, enrolment_id, frame)


@router.get("/enrolments/{enrolment_id}/key-frames")
async def list_key_frames(enrolment_id: UUID, listing: Listed, call: Calling) -> Page[KeyFrame]:
    """Those that a new model would learn from."""
    return await call.show(Page[KeyFrame], service.list_key_frames, enrolment_id, listing.paging)


@router.get("/key-frames/{key_frame_id}")
async def get_key_frame(key_frame_id: UUID, call: Calling) -> KeyFrame:
    """Any record, even one that has been corrected or withdrawn."""
    return await call.show(KeyFrame, readable, tables.KeyFrame, key_frame_id)


@router.post("/enrolments/{enrolment_id}/suggestions", status_code=202)
async def suggest_key_frames(
    enrolment_id: UUID, call: Calling, body: NewSuggestion | None = None
) -> Suggestion:
    """Frames that are worth marking, with the generic model's landmarks to correct where it finds any."""
    count = (body or NewSuggestion()).count
    return await call.show(Suggestion, service.request_suggestions, enrolment_id, count)


@router.get("/suggestions/{suggestion_id}")
async def get_suggestion(suggestion_id: UUID, call: Calling, wait: Wait = 0) -> Suggestion:
    return await call.show_job(wait, Suggestion, readable, tables.Suggestion, suggestion_id)


@router.post("/suggestions/{suggestion_id}/cancel")
async def cancel_suggestion(suggestion_id: UUID, call: Calling) -> Suggestion:
    return await call.show(Suggestion, cancel, tables.Suggestion, suggestion_id)


async def _marked(call: Call, enrolment: Enrolment, number: int, points: Sequence[Point | None]) -> KeyFrame:
    async with unless_erased(call, enrolment):
        frame = await run_in_threadpool(frame_of, call.runtime, enrolment.clip, number)
    return await call.show(KeyFrame, service.mark, enrolment.id, number, frame, points)
