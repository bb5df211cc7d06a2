"""One frame of a clip. Decoding takes a while, so it is done outside any transaction."""

from typing import TYPE_CHECKING

from v2t.clips.tables import Clip
from v2t.runtime import Runtime

if TYPE_CHECKING:
    from v2t_models.video.frames import Frame


def frame_of(runtime: Runtime, clip: Clip, number: int) -> "Frame":
    from v2t.clips.videos import indexed  # Late, so that the API starts without PyAV.
    from v2t_models.video.frames import frame_at

    with indexed(runtime, clip) as video:
        return frame_at(video, number)


def png_of(runtime: Runtime, clip: Clip, number: int) -> bytes:
    import cv2  # Late, so that the API starts without it.

    rgb = frame_of(runtime, clip, number).rgb
    return cv2.imencode(".png", cv2.cvtColor(rgb, cv2.COLOR_RGB2BGR))[1].tobytes()
