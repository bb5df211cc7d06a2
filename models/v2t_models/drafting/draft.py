"""Drafting a recording's transcript, window by window. The sound never leaves this process."""

import hashlib
import math
from collections.abc import Callable, Iterator
from dataclasses import replace

from v2t_models.arrays import Flags, Integers
from v2t_models.drafting.extra import is_installed
from v2t_models.drafting.log_mel import WINDOW_SECONDS
from v2t_models.drafting.segments import Draft, Segment
from v2t_models.drafting.voice import FRAME_SECONDS, last_pause, levelled, voiced
from v2t_models.errors import InputError
from v2t_models.progress import Progress, unreported
from v2t_models.video.sound import SAMPLE_RATE, read_sound
from v2t_models.video.source import Video

DEFAULT_MODEL = "openai/whisper-large-v3-turbo"
"""The operator's time goes on its errors, so it is the most accurate that a CPU runs at a useful speed."""

_SHORTEST_WORD, _LEAD_IN, _LEAST_STEP = 0.15, 0.5, 1.0
"""Seconds."""

Hear = Callable[[Integers], list[Segment]]


def draft_transcript(
    video: Video,
    start: float = 0.0,
    end: float = math.inf,
    model: str = DEFAULT_MODEL,
    progress: Progress = unreported,
) -> Draft:
    """All that anybody says from `start` to `end` seconds. `model` is a hub name or a folder."""
    if not is_installed():
        detail = "Drafts need the `whisper` extra. Give a transcript, or ask the administrator to install it."
        raise InputError("whisper_not_installed", detail)
    from v2t_models.drafting.weights import WEIGHTS, model_folder, name_of
    from v2t_models.drafting.whisper import Whisper

    end = min(end, video.index.duration)
    windows = range(math.ceil((end - start) / WINDOW_SECONDS))
    if all(_window(video, start + WINDOW_SECONDS * number, end) is None for number in windows):
        raise InputError("no_sound", "There is no sound in that time to draft from. Give a transcript.")
    folder = model_folder(model)
    with (folder / WEIGHTS).open("rb") as file:
        sha256 = hashlib.file_digest(file, "sha256").hexdigest()
    return Draft(
        tuple(segments_of(video, start, end, Whisper(folder).hear, progress)), name_of(model), sha256
    )


def segments_of(video: Video, start: float, end: float, hear: Hear, progress: Progress) -> Iterator[Segment]:
    time = start
    while end - time > _SHORTEST_WORD:
        progress((time - start) / (end - start))
        sound = _window(video, time, end)
        heard, step = ([], WINDOW_SECONDS) if sound is None else _heard(levelled(sound), hear)
        for each in heard:
            yield replace(each, start=round(time + each.start, 2), end=round(time + each.end, 2))
        time += step
    progress(1)


def _window(video: Video, time: float, end: float) -> Integers | None:
    return read_sound(video, time, min(time + WINDOW_SECONDS, end))


def _heard(sound: Integers, hear: Hear) -> tuple[list[Segment], float]:
    """The segments at the start of one window, and the seconds of it that they settle."""
    voice, seconds = voiced(sound), len(sound) / SAMPLE_RATE
    if _talk(voice, 0, seconds) < _SHORTEST_WORD:
        return [], seconds
    if (wait := int(voice.argmax()) * FRAME_SECONDS - _LEAD_IN) > _LEAD_IN:
        return [], wait  # Whisper's first segment must begin within a second.
    cut = last_pause(voice) if seconds >= WINDOW_SECONDS else seconds
    heard = hear(sound[: round(cut * SAMPLE_RATE)])
    kept = [each for each in heard if _talk(voice, each.start, each.end) >= _SHORTEST_WORD]
    stopped_early = kept and kept[-1].end >= _LEAST_STEP and _talk(voice, kept[-1].end, cut) >= _LEAST_STEP
    return kept, kept[-1].end if stopped_early else cut


def _talk(voice: Flags, start: float, end: float) -> float:
    """Seconds of voice between two times."""
    return int(voice[round(start / FRAME_SECONDS) : round(end / FRAME_SECONDS)].sum()) * FRAME_SECONDS
