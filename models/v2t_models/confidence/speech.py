"""Where the lips speak, and where their movement is no speech that the model knows, whatever the language."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.ndimage import binary_closing, find_objects, label

from v2t_models.arrays import Flags, Floats
from v2t_models.confidence.fit import MOST_MISFIT, UsualFit
from v2t_models.decoding.filler import Filler, FreePath
from v2t_models.features.timeline import RATE, Timeline
from v2t_models.gaps import seconds_of
from v2t_models.refusals import gap, refusal, whole_clip_refusal
from v2t_models.results import Gap, Measurement, Refusal
from v2t_models.scored_clip import ScoredClip

FEWEST_FRAMES = RATE // 5
"""That could hold a word."""
_JOINED_PAUSE = RATE // 2


@dataclass(frozen=True)
class Speech:
    clip: ScoredClip
    path: FreePath
    misfit: Floats
    """(frames,), in spreads."""
    unfit: Flags
    """(frames,): seen, but refused."""
    gaps: tuple[Gap, ...]
    """The timeline's, and those of `unfit`."""

    @property
    def readable(self) -> Flags:
        return self.clip.timeline.seen & ~self.unfit


def speech_of(clip: ScoredClip, filler: Filler, usual: UsualFit) -> Speech:
    path, seen = filler.best_path(clip.shortfalls), clip.timeline.seen
    misfit = usual.misfit(clip, path.visual, path.speaking)
    unfit = _bridged(path.speaking & (misfit > MOST_MISFIT)) & seen
    runs = [
        (span, Measurement("speech_misfit", round(float(misfit[span].max()), 2), MOST_MISFIT))
        for span in runs_of(unfit)
    ]
    gaps = clip.timeline.gaps + as_gaps("model_does_not_fit", runs, clip.timeline, seen)
    return Speech(clip, path, misfit, unfit, tuple(sorted(gaps, key=lambda each: each.start)))


def why_unread(gaps: Sequence[Gap], seconds: float) -> Refusal:
    """Of `seconds` in which nothing was found. A blink of blank frames does not explain a silent clip."""
    moving = [each for each in gaps if each.reason in ("unknown_speech", "model_does_not_fit")]
    if causes := gaps if seconds_of(gaps) > seconds / 2 else moving:
        return whole_clip_refusal(causes)
    return refusal("no_speech", Measurement("seconds_of_speech", 0, round(FEWEST_FRAMES / RATE, 2)))


def as_gaps(
    code: str, spans: Sequence[tuple[slice, Measurement]], timeline: Timeline, allowed: Flags
) -> tuple[Gap, ...]:
    """Spans of frames as gaps that overlap no other. Those that touch become one, measured as the first."""
    owner = np.full(len(allowed), -1)
    for place, (span, _) in enumerate(spans):
        owner[span] = place
    return tuple(
        gap(timeline.time_of(run.start), timeline.time_of(run.stop), code, spans[owner[run.start]][1])
        for run in runs_of((owner >= 0) & allowed & timeline.seen)
    )


def runs_of(flags: Flags) -> list[slice]:
    return [run for (run,) in find_objects(label(flags)[0])]


def _bridged(flags: Flags) -> Flags:
    bridged: Flags = flags | binary_closing(flags, np.ones(_JOINED_PAUSE))
    return bridged
