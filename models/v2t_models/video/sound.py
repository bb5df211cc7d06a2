"""The sound of a video. Only enrolment uses it: reading never decodes it."""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, groupby, islice

import av
import numpy as np
from av.audio.stream import AudioStream

from v2t_models.arrays import Floats, Integers
from v2t_models.video.container import open_video, sound_of
from v2t_models.video.packets import Packet, demuxed, packets_from
from v2t_models.video.source import Video

SAMPLE_RATE = 16000
_RUN_IN = 0.3
"""Seconds that a decoder is given to settle."""
_JITTER = 0.015
"""Seconds. Sound runs on unbroken until its stamps are further from it than this."""
_MIXED_TOGETHER = 256
"""Pieces: some seconds."""
_OPPOSED = -0.5
"""The correlation below which a channel is taken to be wired the other way round."""

Piece = tuple[int, Integers]
"""The number of its first sample on the pictures' clock, and (channels, samples)."""


def read_sound(video: Video, start: float = 0.0, end: float = math.inf) -> Integers | None:
    """16-bit mono samples from `start` to `end` on the pictures' clock, with silence in any holes.

    None if the stretch has no sound, or if the operator's rate parts the pictures from it.
    """
    index = video.index
    end = index.duration if math.isinf(end) else end
    first, stop = _packets_of(index.sound_times, start - _RUN_IN, end + _JITTER)
    if first >= stop or start >= end:
        return None
    sound = np.zeros(round((end - start) * SAMPLE_RATE), np.int16)
    with open_video(video.path) as pictures:
        stream = sound_of(pictures)
        assert stream
        packets = packets_from(video.path, stream, index.sound, first) if first else demuxed(stream)
        frames = _decoded(stream, packets, index.sound_times[first:stop] - start)
        for _, run in groupby(frames, lambda each: _kind(each[1])):
            _mix_into(sound, _resampled(run))
    return sound if sound.any() else None


def _packets_of(times: Floats, start: float, end: float) -> tuple[int, int]:
    """The range that covers the stretch, from one that has a time."""
    stamped = np.flatnonzero(~np.isnan(times))
    wanted = np.flatnonzero((times[stamped] < end) & (np.append(times[stamped], np.inf)[1:] > start))
    if not len(wanted):
        return 0, 0
    return int(stamped[wanted[0]]), int(np.append(stamped, len(times))[wanted[-1] + 1])


def _decoded(
    stream: AudioStream, packets: Iterable[Packet], times: Floats
) -> Iterator[tuple[float, av.AudioFrame]]:
    """Each frame with its time. A decoder that trims the start of a packet moves its stamp on."""
    clock = math.nan
    for time, packet in zip(times.tolist(), packets, strict=False):
        packet.pts, packet.dts = 0, None
        with suppress(av.FFmpegError):
            for place, frame in enumerate(stream.decode(packet)):
                stamp = math.nan if place else time + (frame.time or 0)
                clock = stamp if math.isnan(clock) or abs(stamp - clock) > _JITTER else clock
                if not math.isnan(clock):
                    yield clock, frame
                    clock += frame.samples / frame.sample_rate


def _kind(frame: av.AudioFrame) -> tuple[str, str, int]:
    """What must stay the same for as long as one resampler is used."""
    return frame.format.name, frame.layout.name, frame.sample_rate


def _resampled(frames: Iterable[tuple[float, av.AudioFrame]]) -> Iterator[Piece]:
    """The resampler holds a few samples back, so each piece is placed by how much has gone in and out.

    The nudge stops an origin on half a sample from rounding both ways.
    """
    resampler, given, taken, origin = av.AudioResampler("s16", rate=SAMPLE_RATE), 0.0, 0, 0.0
    with suppress(av.FFmpegError):
        for time, frame in chain(frames, [(math.nan, None)]):
            if frame is not None:
                origin, frame.pts = time - given, None
                given += frame.samples / frame.sample_rate
            for piece in resampler.resample(frame):
                samples = np.asarray(piece.to_ndarray(), np.int16).reshape(piece.samples, -1).T
                yield round(origin * SAMPLE_RATE + 1e-3) + taken, samples
                taken += piece.samples


def _mix_into(sound: Integers, pieces: Iterator[Piece]) -> None:
    while block := list(islice(pieces, _MIXED_TOGETHER)):
        mono = _mono(np.concatenate([samples for _, samples in block], axis=1).astype(np.float32))
        for place, samples in block:
            piece, mono = mono[: samples.shape[1]], mono[samples.shape[1] :]
            kept = piece[max(-place, 0) : max(len(sound) - place, 0)]
            sound[max(place, 0) :][: len(kept)] = kept


def _mono(channels: Floats) -> Integers:
    """The mean of them all, where one that would cancel the loudest is turned over first."""
    products = channels @ channels.T
    sizes = np.sqrt(products.diagonal())
    signs = np.where(products[sizes.argmax()] < _OPPOSED * sizes * sizes.max(), -1, 1)
    mono: Integers = (signs @ channels / len(channels)).round().clip(-32768, 32767).astype(np.int16)
    return mono
