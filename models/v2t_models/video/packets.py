"""A stream's packets, from its start or from any one of them."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, islice
from pathlib import Path
from typing import Any, TypeAlias
from zlib import crc32

import av
import numpy as np
from av.format import Flags as Traits
from av.stream import Stream

from v2t_models.arrays import Flags, Floats, Integers
from v2t_models.errors import InputError
from v2t_models.video.container import container_of, open_container, open_video
from v2t_models.video.signatures import Start

Packet: TypeAlias = "av.Packet[Any]"

_MOST_FAILURES = 100
"""Reads in a row that fail before the rest of the file is given up."""
_RUN_UPS = 0, 2, 16, 128
"""How many known places before the wanted packet a seek aims, in turn. Many formats land late."""
_MOST_STRANGERS = 300
"""Packets after a seek, of which one must be recognised."""
_CHECKED = 64
"""Bytes."""


@dataclass(frozen=True, eq=False)
class PacketTable:
    """How to find each of a stream's packets again. A packet's number is its place here."""

    positions: Integers
    """(packets,): bytes into the file, or -1."""
    checksums: Integers
    stamps: Floats
    """(packets,): seconds on the demuxer's clock, or NaN."""

    def only(self, chosen: Flags) -> "PacketTable":
        return PacketTable(self.positions[chosen], self.checksums[chosen], self.stamps[chosen])


def checksum(packet: Packet) -> int:
    return crc32(memoryview(packet)[:_CHECKED], packet.size)


def demuxed(*streams: Stream) -> Iterator[Packet]:
    """Those that hold data. Reading goes on after damage, where the format can find its place again."""
    failures = 0
    while failures < _MOST_FAILURES:
        try:
            for packet in container_of(streams[0]).demux(streams):
                if packet.size:
                    failures = 0
                    yield packet
                elif packet.pos is None and packet.dts is None:
                    return  # PyAV's mark of the end. It may fail after this, if streams turned up late.
        except av.FFmpegError:
            failures += 1
        else:
            return


def packets_from(path: Path, stream: Stream, table: PacketTable, first: int) -> Iterator[Packet]:
    """Number `first` and all after it. No seek is trusted until the table confirms where it led."""
    if stream.container.format.name == "dhav":
        # FFmpeg seeks in DAV by reading all that comes before, but it can start at any chunk.
        start = Start("dhav", int(table.positions[first]))
        with suppress(InputError), open_container(path, start) as container:
            same = [each for each in container.streams if each.type == stream.type]
            if same and (found := _found(demuxed(same[0]), table, first)):
                yield from found
                return
    for run_up in _RUN_UPS:
        if _seek(stream, table, first, run_up) and (found := _found(demuxed(stream), table, first)):
            yield from found
            return
    with open_video(path) as fresh:
        yield from islice(demuxed(fresh.container.streams[stream.index]), first, None)


def _seek(stream: Stream, table: PacketTable, first: int, run_up: int) -> bool:
    """By bytes in formats that are made to be joined at any point, as their clocks may go back."""
    container = container_of(stream)
    flags = Traits(container.format.flags)
    by_bytes = bool(flags & (Traits.ts_discont | Traits.no_timestamps)) and Traits.no_byte_seek not in flags
    # Sound is found by way of the pictures, since Matroska indexes only them.
    guide, tick = (stream, stream.time_base) if stream.type == "video" else (None, Fraction(1, av.time_base))
    aims = table.positions if by_bytes else table.stamps / float(tick or np.nan)
    known = np.flatnonzero((aims >= 0 if by_bytes else ~np.isnan(aims))[: first + 1])
    if len(known) <= run_up:
        return False
    try:
        container.seek(round(aims[known[-1 - run_up]]), stream=guide, unsupported_byte_offset=by_bytes)
    except (av.FFmpegError, OverflowError):
        return False
    return True


def _found(packets: Iterator[Packet], table: PacketTable, first: int) -> Iterator[Packet] | None:
    """Count on to `first` from a packet that is like no other in the table. None if that is too late."""
    for packet in islice(packets, _MOST_STRANGERS):
        here = np.flatnonzero(table.positions == packet.pos) if packet.pos is not None else np.zeros(0, int)
        numbers = here[table.checksums[here] == checksum(packet)]
        if len(numbers) != 1:
            continue
        if numbers[0] > first:
            return None
        wanted = next(islice(chain([packet], packets), first - numbers[0], None), None)
        if wanted is None or checksum(wanted) != table.checksums[first]:
            return None
        return chain([wanted], packets)
    return None
