from uuid import UUID

from fastapi import Response

from v2t.playback import service
from v2t_api.downloads import Download
from v2t_api.guard import Calling, guarded_router
from v2t_api.playback.schemas import MouthTrack, PartNumber, Playback, TrackedFaces, TrackingModel
from v2t_api.schemas import Wait

router = guarded_router("Playback")

_MP4 = "video/mp4"


@router.get("/clips/{clip_id}/playback/{part}")
async def get_playback(clip_id: UUID, part: PartNumber, call: Calling, wait: Wait = 0) -> Playback:
    """A part of a copy that browsers can play. This is a job, and the first request starts it."""
    return await call.show_job(wait, Playback, service.playback_of, clip_id, part)


@router.get(
    "/clips/{clip_id}/playback/{part}/video",
    response_class=Response,
    responses={200: {"content": {_MP4: {}}}},
)
async def watch_clip(clip_id: UUID, part: PartNumber, call: Calling) -> Response:
    """Silent H.264, once the part's job has succeeded. It honours `Range`."""
    return Download(call, await call.run(service.video_of, clip_id, part), _MP4)


@router.get("/clips/{clip_id}/playback/{part}/mouth")
async def get_mouth_track(
    clip_id: UUID,
    part: PartNumber,
    call: Calling,
    face_id: TrackedFaces,
    model_id: TrackingModel = None,
    wait: Wait = 0,
) -> MouthTrack:
    """The lips in each frame of the part, and the transform that holds them still. It is a job too."""
    return await call.show_job(wait, MouthTrack, service.mouth_track_of, clip_id, part, model_id, face_id)
