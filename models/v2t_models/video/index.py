"""When each of a video's frames is shown, and where to find it."""

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from av.video.stream import VideoStream

from v2t_models.arrays import Floats, Integers
from v2t_models.limits import MAX_CLIP_SECONDS
from v2t_models.video.clock import period_of, timed
from v2t_models.video.container import open_video
from v2t_models.video.decoding import NO_FRAME, decoded, undecodable
from v2t_models.video.length import check_length
from v2t_models.video.order import MOST_REORDERED, display_order
from v2t_models.video.packets import PacketTable, demuxed
from v2t_models.video.scan import Scan, scans
from v2t_models.video.sync import sound_times

_MOST_ADRIFT = 0.04
"""Seconds that an operator's rate may move a frame before the sound no longer goes with it."""


@dataclass(frozen=True, eq=False)
class Index:
    times: Floats
    """(frames,): seconds from the first frame, always rising. A frame's number is its place here."""
    duration: float
    pictures: PacketTable
    numbers: Integers
    """(picture packets,): the frame that each stands for, or `NO_FRAME`."""
    entries: Integers
    """(entries,): the picture packets at which decoding can start."""
    exact_from: Integers
    """(entries,): the first frame that then comes out as it does when the whole file is decoded."""
    sound: PacketTable
    sound_times: Floats
    """(sound packets,): seconds, or NaN for one that follows the last. All NaN if they cannot be placed."""

    def frames_of(self, start: float, end: float) -> tuple[int, int]:
        """The numbers of the first and last frames that are on show from `start` to `end` seconds."""
        first, last = np.searchsorted(self.times, [start + 1e-3, end - 1e-3], "right") - 1
        return max(int(first), 0), max(int(first), int(last), 0)


def index_of(path: Path, frame_rate: float | None, max_seconds: float = MAX_CLIP_SECONDS) -> Index:
    """The packets define the clock, so a picture that cannot be decoded has its number and time too."""
    with open_video(path) as stream:
        period = period_of(stream)
        step = 1 / frame_rate if frame_rate else period
        for scan in scans(path, stream, math.inf if frame_rate else max_seconds, int(max_seconds / step)):
            rows, stamps = _frames(path, stream, scan)
            own = np.array([time for time, _ in timed(stamps.tolist(), _known, period)])
            times = np.arange(len(rows)) / frame_rate if frame_rate else own
            check_length(times, max_seconds)
        reordered = stream.codec_context.has_b_frames
    if not len(rows):
        raise undecodable()
    numbers = _numbers(scan, rows)
    entries = scan.is_entry & (numbers != NO_FRAME)
    beside = np.cumsum(numbers != NO_FRAME)[scan.is_sound].clip(1) - 1
    heard = sound_times(scan.pts[scan.is_sound], beside, stamps, own)
    return Index(
        times=times,
        duration=float(times[-1]) + step,
        pictures=scan.packets.only(~scan.is_sound),
        numbers=numbers[~scan.is_sound],
        entries=np.flatnonzero(entries[~scan.is_sound]),
        exact_from=numbers[entries] + _run_in(scan, rows, reordered),
        sound=scan.packets.only(scan.is_sound),
        sound_times=heard if np.abs(times - own).max() <= _MOST_ADRIFT else np.full_like(heard, np.nan),
    )


def _known(stamp: float) -> float | None:
    return None if math.isnan(stamp) else stamp


def _numbers(scan: Scan, rows: Integers) -> Integers:
    numbers = np.full(len(scan.pts), NO_FRAME, np.int32)
    numbers[rows] = np.arange(len(rows))
    return numbers


def _frames(path: Path, stream: VideoStream, scan: Scan) -> tuple[Integers, Floats]:
    """Each frame's row of the scan, and its stamp.

    A file that starts amid a group of pictures has packets that cannot be decoded before its first frame.
    """
    rows = np.flatnonzero(scan.is_frame)
    delay = stream.codec_context.reorder_depth
    order, stamps = display_order(scan.pts[rows], scan.dts[rows], scan.is_key[rows], delay, period_of(stream))
    if not len(rows) or (order[0] == 0 and scan.is_key[rows[0]]):
        return rows[order], stamps
    numbers = _numbers(scan, rows[order])
    with open_video(path) as fresh:
        first, _ = next(decoded(fresh, demuxed(fresh), numbers[~scan.is_sound]), (len(rows), None))
    return rows[order][first:], stamps[first:]


def _run_in(scan: Scan, rows: Integers, reordered: bool) -> int:
    """Frames after an entry that may differ from those of a whole reading.

    The deinterlacer needs the frame before. Where the stamps do not give the order of display, a key
    frame's own number depends on the B-frames shown before it, which need the earlier group.
    """
    ordered_by_stamps = (np.diff(rows) < 0).any() and not np.isnan(scan.pts[rows]).any()
    return 1 + MOST_REORDERED if reordered and not ordered_by_stamps else 1
