"""Cutting recordings into takes."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from v2t_models.errors import InputError
from v2t_models.language.lexicon import Pronunciations, checked
from v2t_models.language.script import subject_words
from v2t_models.limits import MAX_LEARNED_SECONDS
from v2t_models.progress import Progress, part, unreported
from v2t_models.results import LeftOut
from v2t_models.segmentation.anchors import Sketch, sketches_of
from v2t_models.segmentation.cues import cut_at_cues
from v2t_models.segmentation.phrases import cut_at_pauses
from v2t_models.segmentation.takes import Recording, Take, merged
from v2t_models.segmentation.utterances import Utterance, utterances_of
from v2t_models.segmentation.verification import verified
from v2t_models.segmentation.whole import is_taken_whole
from v2t_models.segmentation.written import items_of

_SPEECH_RATE = 0.5
"""The first pass hears more words than this in a second of any speech, even the wrong speech."""
_OPENING = 0.03
"""Opening a recording takes as long as recognising this many seconds."""
_FIRST_PASS = 0.43
"""Of the time of both."""


def takes_of(
    recordings: Sequence[Recording], pronunciations: Pronunciations | None, progress: Progress = unreported
) -> tuple[list[Take], list[LeftOut]]:
    """The stretches whose words are known, and those that are left out. Only the sound is used."""
    checked(pronunciations or {})
    takes, left_out = [], []
    costs = list(accumulate(map(_cost, recordings), initial=0.0))
    for recording, (before, after) in zip(recordings, pairwise(costs), strict=True):
        share = part(progress, before / costs[-1], after / costs[-1])
        try:
            used, unused = _cut(recording, pronunciations, share)
        except InputError as error:
            used, unused = [], [LeftOut(recording.name, error.code, error.detail)]
        takes += used
        left_out += merged(unused, used)
        share(1)
    return takes, left_out


def cutting_share(recordings: Sequence[Recording], pace: float) -> float:
    """Of a job's time, where the rest of its work on a take lasts `pace` times as long as cutting it."""
    cutting = sum(map(_cost, recordings))
    rest = pace * min(sum(recording.seconds for recording in recordings), MAX_LEARNED_SECONDS)
    return cutting / (cutting + rest + 1)


def _cost(recording: Recording) -> float:
    """In seconds of sound that have to be recognised."""
    seconds = recording.seconds
    return _OPENING + (seconds if seconds and not _is_whole(recording) else 0)


def _is_whole(recording: Recording) -> bool:
    return is_taken_whole(recording.script, recording.video.index.duration, recording.start, recording.end)


def _cut(
    recording: Recording, pronunciations: Pronunciations | None, progress: Progress
) -> tuple[list[Take], list[LeftOut]]:
    duration, words = recording.video.index.duration, subject_words(recording.script)
    end = min(recording.end, duration)
    if not words:
        raise InputError("no_words", "The transcript has none of the subject's words.")
    if recording.start >= end:
        raise InputError("outside_range", f"The time range is empty. The footage lasts {duration:.1f} s.")
    if _is_whole(recording):
        return [Take(recording, words, 0.0, duration, vouched=True)], []
    items, lexicon = items_of(recording.script, pronunciations)

    def utterances(progress: Progress) -> Iterator[Utterance]:
        for utterance in utterances_of(recording.video, recording.start, end):
            yield utterance
            progress((utterance.end - recording.start) / (end - recording.start))

    sketches = sketches_of(utterances(part(progress, 0, _FIRST_PASS)), items, lexicon)
    if not _hold_speech(sketches):
        return cut_at_cues(recording, items, end)
    sounds = verified(utterances(part(progress, _FIRST_PASS, 1)), sketches, items, lexicon)
    return cut_at_pauses(recording, sounds, items, end)


def _hold_speech(sketches: Sequence[Sketch]) -> bool:
    words, seconds = sum(len(each.rivals) for each in sketches), sum(each.seconds for each in sketches)
    return any(each.anchors for each in sketches) or words > _SPEECH_RATE * seconds
