"""Opening a file that somebody else made."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import av
from av.video.stream import VideoStream

from v2t_models.errors import InputError
from v2t_models.limits import MAX_PIXELS

# FFmpeg will draw a text file as a film of a terminal.
_TEXT_FORMATS = {"adf", "bin", "idf", "tty", "xbin"}


def not_video(cause: str) -> InputError:
    return InputError("not_video", f"The file is not a video that can be read: {cause}.")


@contextmanager
def open_video(path: Path) -> Iterator[VideoStream]:
    """The file's main video stream.

    FFmpeg gets a nameless handle and no protocols. So it judges the file by its content, and a playlist
    cannot make it open another file or an address.
    """
    if path.stat().st_size == 0:
        raise InputError("empty_file", "The file is empty. Check the export and send it again.")
    with os.fdopen(os.open(path, os.O_RDONLY), "rb") as handle:
        try:
            container = av.open(
                handle,
                "r",
                options={"protocol_whitelist": "none", "max_pixels": str(4 * MAX_PIXELS)},
                metadata_errors="replace",
            )
        except (av.FFmpegError, OSError) as error:
            raise not_video("its format is unknown, or it is damaged or cut short") from error
        with container:
            yield _main_stream(container)


def check_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        detail = f"The picture is {width}x{height}, over the limit of {MAX_PIXELS:,} pixels. Crop it."
        raise InputError("too_large", detail)


def _main_stream(container: av.container.InputContainer) -> VideoStream:
    if container.format.name in _TEXT_FORMATS:
        raise not_video("it is text")
    cover_art = av.stream.Disposition.attached_pic
    streams = [
        stream
        for stream in container.streams.video
        if stream.codec_context is not None and not stream.disposition & cover_art
    ]
    if not streams:
        raise not_video("it holds no pictures in a known coding")
    stream = max(streams, key=lambda stream: stream.width * stream.height)
    check_size(stream.width, stream.height)
    stream.codec_context.thread_count = 1
    stream.codec_context.options = {"max_pixels": str(2 * MAX_PIXELS)}
    return stream
