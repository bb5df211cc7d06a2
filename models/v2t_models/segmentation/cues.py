"""Takes from a recording with no speech in its sound, where only the transcript can say when words came."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from v2t_models.limits import MAX_TAKE_SECONDS
from v2t_models.results import LeftOut
from v2t_models.segmentation.phrases import LONGEST, PAUSE, reason_for, with_margins
from v2t_models.segmentation.takes import Recording, Take
from v2t_models.segmentation.written import Item

_TOO_LONG = (
    "no_sound",
    f"No speech can be heard, and over {MAX_TAKE_SECONDS} s of it has no times. Enrol a copy with its "
    "sound, a transcript with times such as subtitles, or shorter clips.",
)
_AMBIGUOUS = (
    "ambiguous_words",
    "A number or abbreviation here can be said in several ways, and no sound tells which. Spell it out.",
)
_OUT_OF_RANGE = "outside_range", "The transcript's times put these words partly outside the footage."


@dataclass(frozen=True)
class _Cue:
    start: float
    end: float
    items: tuple[Item, ...]


def cut_at_cues(recording: Recording, items: Sequence[Item], end: float) -> tuple[list[Take], list[LeftOut]]:
    """`end` is the last second of the footage that may be used."""
    cues = [
        cue for cue in _joined(_cues(recording, items, end)) if cue.end > recording.start and cue.start < end
    ]
    spans = with_margins([(cue.start, cue.end) for cue in cues], recording.start, end)
    takes, left_out = [], []
    for cue, span in zip(cues, spans, strict=True):
        words = tuple(word for item in cue.items if item.readings for word in item.readings[0])
        take = Take(recording, words, *span)
        if fault := _fault(cue, take):
            left_out.append(take.left_out(*fault))
        else:
            takes.append(take)
    if not cues:
        left_out.append(
            LeftOut(recording.name, "no_words", "The transcript has none of the subject's words here.")
        )
    return takes, left_out


def _cues(recording: Recording, items: Sequence[Item], end: float) -> Iterator[_Cue]:
    """The subject's turns. One that lacks a time lasts from the nearest time before it, or to the next."""
    turns = recording.script
    timed = any(turn.start is not None or turn.end is not None for turn in turns)
    starts, ends = [0.0 if timed else recording.start], [end]
    for turn, mirror in zip(turns, reversed(turns), strict=True):
        starts += [starts[-1] if turn.start is None else turn.start]
        starts += [starts[-1] if turn.end is None else turn.end]
        ends += [ends[-1] if mirror.end is None else mirror.end]
        ends += [ends[-1] if mirror.start is None else mirror.start]
    for number, own in groupby((item for item in items if item.turn.is_subject), lambda item: item.number):
        yield _Cue(starts[2 * number + 1], ends[-2 * number - 2], tuple(own))


def _joined(cues: Iterator[_Cue]) -> list[_Cue]:
    """Cues that overlap are one, and so are those with no pause between them, up to a take's length."""
    joined: list[_Cue] = []
    for cue in sorted(cues, key=lambda cue: cue.start):
        last = joined[-1] if joined else None
        if last and cue.start < last.end + (PAUSE if cue.end - last.start <= LONGEST else -PAUSE):
            joined[-1] = replace(last, end=max(last.end, cue.end), items=last.items + cue.items)
        else:
            joined.append(cue)
    return joined


def _fault(cue: _Cue, take: Take) -> tuple[str, str] | None:
    if take.seconds > MAX_TAKE_SECONDS:
        return _TOO_LONG
    if take.seconds <= 0 or cue.start < take.start - PAUSE or cue.end > take.end + PAUSE:
        return _OUT_OF_RANGE
    if not all(item.readings for item in cue.items):
        return reason_for(cue.items)
    return _AMBIGUOUS if any(len(item.readings) > 1 for item in cue.items) else None
