from uuid import UUID

from fastapi import Request, Response

from v2t.cases.access import readable, writable
from v2t.cases.tables import Case
from v2t.clips import service, tables
from v2t_api.clips.schemas import CLIP_FORM, Clip, NewRate
from v2t_api.downloads import Download
from v2t_api.exhibits import exhibit_in
from v2t_api.guard import Calling, guarded_router
from v2t_api.lists import ClipsListed
from v2t_api.schemas import Page
from v2t_api.uploads import documented, received

router = guarded_router("Clips")

_BYTES = "application/octet-stream"


@router.post("/cases/{case_id}/clips", status_code=201, openapi_extra=documented(CLIP_FORM))
async def upload_clip(case_id: UUID, request: Request, call: Calling) -> Clip:
    """Footage to be read. The original is hashed and never changed."""
    await call.check(writable, Case, case_id)
    async with received(request, call, CLIP_FORM) as parts:
        return await call.show(Clip, service.add_clip, case_id, parts["file"], exhibit_in(parts))


@router.get("/cases/{case_id}/clips")
async def list_clips(case_id: UUID, listing: ClipsListed, call: Calling) -> Page[Clip]:
    """The evidence. Enrolment footage is listed under its subject."""
    return await call.show(Page[Clip], service.list_clips, case_id, listing.paging)


@router.get("/clips/{clip_id}")
async def get_clip(clip_id: UUID, call: Calling) -> Clip:
    return await call.show(Clip, readable, tables.Clip, clip_id)


@router.get("/clips/{clip_id}/file", response_class=Response, responses={200: {"content": {_BYTES: {}}}})
async def download_clip(clip_id: UUID, call: Calling) -> Response:
    """The original, byte for byte."""
    file = (await call.run(readable, tables.Clip, clip_id)).file
    return Download(call, file, _BYTES, file.name or str(clip_id))


@router.post("/clips/{clip_id}/retime", status_code=201)
async def retime_clip(clip_id: UUID, body: NewRate, call: Calling) -> Clip:
    """A new clip of the same file at another frame rate, with no second upload."""
    return await call.show(Clip, service.retime, clip_id, body.frame_rate)
