"""A quick look at an upload, to refuse what could never be read."""

from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from v2t_models.limits import MAX_CLIP_SECONDS
from v2t_models.video.container import not_video, open_video
from v2t_models.video.frames import check_length, decoded, quarter_turns, stated_duration, stretched_size


@dataclass(frozen=True)
class VideoInfo:
    """The size is as displayed. The duration (s) and rate (frames a second) are as the file states them."""

    codec: str
    width: int
    height: int
    duration: float | None
    frame_rate: float | None


def probe(path: Path, max_seconds: float = MAX_CLIP_SECONDS) -> VideoInfo:
    """Read the headers and the first two pictures. A file that hides its length is caught when read."""
    with open_video(path) as stream:
        duration = stated_duration(stream)
        check_length(duration or 0, max_seconds)
        pictures = list(islice(decoded(stream), 2))
        if len(pictures) < 2:
            raise not_video("it is one still picture" if pictures else "none of its pictures can be decoded")
        width, height = stretched_size(stream, pictures[0])
        if quarter_turns(pictures[0]) % 2:
            width, height = height, width
        rate = float(stream.guessed_rate) if stream.guessed_rate else None
        return VideoInfo(stream.codec_context.name, width, height, duration, rate)
