"""One pass over a file's packets, with no decoding."""

import math
from array import array
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from av.video.stream import VideoStream

from v2t_models.arrays import Flags, Floats
from v2t_models.video.clock import is_bare
from v2t_models.video.container import sound_of
from v2t_models.video.dahua import dahua_stamps
from v2t_models.video.headers import Headers
from v2t_models.video.packets import PacketTable, checksum, demuxed

_COLUMNS = 8


@dataclass(frozen=True, eq=False)
class Scan:
    """Each array is (packets,), of pictures and sound together, as the demuxer gives them."""

    packets: PacketTable
    is_sound: Flags
    pts: Floats
    """Seconds at which it is shown, or NaN where the file does not say."""
    dts: Floats
    """Seconds at which it is decoded, or NaN."""
    is_key: Flags
    is_entry: Flags
    """Decoding can start at it."""
    is_frame: Flags
    """Not sound, a second field, or a picture that an edit list hides."""


def scans(path: Path, stream: VideoStream, seconds: float, frames: int) -> Iterator[Scan]:
    """The last is of the whole file. Once it seems to pass `seconds` or `frames`, others are of its front."""
    rows, headers, sound = array("d"), Headers(stream), sound_of(stream)
    streams = [stream, sound] if sound else [stream]
    ticks = {each.index: float(each.time_base or math.nan) for each in streams}
    video, count, due, origin = stream.index, 0, 0, math.nan
    for packet in demuxed(*streams):
        index, position, pts, dts = packet.stream_index, packet.pos, packet.pts, packet.dts
        shown = math.nan if pts is None else pts * ticks[index]
        decoded = math.nan if dts is None else dts * ticks[index]
        key = index == video and packet.is_keyframe
        entry = key and headers.is_entry(packet)
        frame = index == video and not headers.is_second_field(packet) and not packet.is_discard
        place = -1 if position is None else position
        rows.extend((index != video, place, checksum(packet), shown, decoded, key, entry, frame))
        count += frame
        origin = shown if math.isnan(origin) else origin
        if count > due and (count > frames or shown - origin > seconds):
            due = 2 * count
            yield _scan(path, stream, rows)
    yield _scan(path, stream, rows)


def _scan(path: Path, stream: VideoStream, rows: "array[float]") -> Scan:
    columns: list[Floats] = list(np.array(rows).reshape(-1, _COLUMNS).T)
    sound, positions, checksums, pts, dts, key, entry, frame = columns
    stamps = np.where(np.isnan(pts), dts, pts)
    table = PacketTable(positions.astype(np.int64), checksums.astype(np.uint32), stamps)
    return _as_recorded(path, stream, Scan(table, sound > 0, pts, dts, key > 0, entry > 0, frame > 0))


def _as_recorded(path: Path, stream: VideoStream, scan: Scan) -> Scan:
    """Without the stamps that FFmpeg makes up wrongly."""
    format, codec = stream.container.format.name, stream.codec_context
    unknown = np.where(scan.is_sound, scan.pts, np.nan)
    if format == "dhav" and len(scan.pts):
        stamps = dahua_stamps(path, scan.packets.positions, scan.pts)
        return replace(scan, pts=stamps, dts=stamps)
    if codec.name in ("h264", "hevc") and is_bare(stream):
        return replace(scan, pts=unknown, dts=unknown)
    if codec.name in ("h264", "hevc") and format in ("avi", "asf"):
        return replace(scan, pts=unknown, dts=np.where(np.isnan(scan.dts), scan.pts, scan.dts))
    if format == "mpeg":
        # A picture that ends just inside a PES packet may be given the stamp of the next as well.
        borrowed = np.append((np.diff(scan.packets.positions) == 0) & (np.diff(scan.pts) == 0), False)
        return replace(
            scan, pts=np.where(borrowed, np.nan, scan.pts), dts=np.where(borrowed, np.nan, scan.dts)
        )
    return scan
