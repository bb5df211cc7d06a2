"""Opening a file that somebody else made."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import av
from av.audio.stream import AudioStream
from av.container import InputContainer
from av.stream import Disposition, Stream
from av.video.stream import VideoStream

from v2t_models.errors import InputError
from v2t_models.limits import MAX_PIXELS
from v2t_models.video.clock import is_bare
from v2t_models.video.signatures import Start, find_start

# FFmpeg will draw a text file as a film of a terminal.
_TEXT_FORMATS = {"adf", "bin", "idf", "tty", "xbin"}
_OPTIONS = {
    "protocol_whitelist": "none",
    "max_pixels": str(4 * MAX_PIXELS),
    # An AVI is then read by its own index, so chunks lost to damage do not make later ones early.
    "fflags": "+sortdts",
    # A transport stream's pictures stay one stream when their PID changes.
    "merge_pmt_versions": "1",
    # The pictures that FFmpeg decodes as it opens a file are never seen.
    "skip_loop_filter": "all",
}


def not_video(cause: str) -> InputError:
    return InputError("not_video", f"The file is not a video that can be read: {cause}.")


@contextmanager
def open_video(path: Path) -> Iterator[VideoStream]:
    """The file's main video stream. Junk before it, or the rest of a front that was cut off, is skipped."""
    if path.stat().st_size == 0:
        raise InputError("empty_file", "The file is empty. Check the export and send it again.")
    with ExitStack() as stack:
        try:
            stream = _main_stream(stack.enter_context(open_container(path)))
        except InputError as error:
            start = find_start(path) if error.code == "not_video" else None
            if start is None:
                raise
        else:
            start = find_start(path, containers_only=True) if is_bare(stream) else None
        yield _main_stream(stack.enter_context(open_container(path, start))) if start else stream


@contextmanager
def open_container(path: Path, start: Start | None = None) -> Iterator[InputContainer]:
    """FFmpeg gets a nameless handle and no protocols.

    So it judges the file by its content, and a playlist cannot make it open another file or an address.
    """
    format, offset = start or (None, 0)
    options = _OPTIONS | {"skip_initial_bytes": str(offset)}
    with os.fdopen(os.open(path, os.O_RDONLY), "rb") as handle:
        try:
            container = av.open(handle, "r", format, options, metadata_errors="replace")
        except (av.FFmpegError, OSError) as error:
            raise not_video("its format is unknown, or it is damaged or cut short") from error
        with container:
            yield container


def container_of(stream: Stream) -> InputContainer:
    assert isinstance(stream.container, InputContainer)
    return stream.container


def sound_of(stream: VideoStream) -> AudioStream | None:
    """The sound that a player would choose to go with it: the default one, or else the first."""
    known = [each for each in stream.container.streams.audio if each.codec_context is not None]
    return max(known, key=lambda each: bool(each.disposition & Disposition.default), default=None)


def check_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        detail = f"The picture is {width}x{height}, over the limit of {MAX_PIXELS:,} pixels. Crop it."
        raise InputError("too_large", detail)


def _main_stream(container: InputContainer) -> VideoStream:
    if container.format.name in _TEXT_FORMATS:
        raise not_video("it is text")
    cover_art = Disposition.attached_pic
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
