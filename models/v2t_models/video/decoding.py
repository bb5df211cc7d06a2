"""A stream's pictures as they are coded, from a file that may be damaged."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

import av
from av.video.stream import VideoStream

from v2t_models.errors import InputError
from v2t_models.video.container import not_video
from v2t_models.video.interlacing import Numbered
from v2t_models.video.packets import Packet

NO_FRAME = -1
"""The number of a packet that is decoded only for the sake of others."""


def decoded(stream: VideoStream, packets: Iterable[Packet], numbers: Iterable[int]) -> Iterator[Numbered]:
    """Each picture, with the number that its packet is given. Damage loses only those that it touches."""
    stream.codec_context.flush_buffers()
    for packet, number in zip(packets, numbers, strict=False):
        packet.pts, packet.dts = int(number), None
        yield from _pictures(stream, packet)
    yield from _pictures(stream, None)


def undecodable() -> InputError:
    return not_video("none of its pictures can be decoded")


def first_of(pictures: Iterator[Numbered]) -> Numbered:
    for first in pictures:
        return first
    raise undecodable()


def _pictures(stream: VideoStream, packet: "Packet | None") -> Iterator[Numbered]:
    with suppress(av.FFmpegError):
        for picture in stream.decode(packet):
            if picture.pts is not None and picture.pts != NO_FRAME:
                yield picture.pts, picture
