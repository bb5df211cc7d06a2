"""From the verified speech to takes: cut at pauses, and with what is in doubt masked or left out."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from v2t_models.language.text import some_of
from v2t_models.results import LeftOut
from v2t_models.segmentation.takes import Doubt, Recording, Take
from v2t_models.segmentation.verification import Sound
from v2t_models.segmentation.written import Item, unknown_words

PAUSE, _PAUSE_BETWEEN_TURNS = 0.5, 0.2
LONGEST = 13.0
MARGIN = 0.6
"""Seconds of silence that a take keeps on either side, where there are so many."""
_CLICK = 0.25
"""Seconds. A shorter sound with a pause on both sides is not speech, unless it is a written word."""
_LEAST_VERIFIED = 0.5
"""Of a phrase's speech. Where most disagrees, the rest may agree by chance."""
_SEAM = 0.04
"""Seconds that are doubted on either side of a written word that was not heard."""

_OTHER_SPEAKER = "other_speaker", "The transcript gives these words to someone else."
_MISMATCH = (
    "text_differs",
    "The sound does not bear out the transcript here. If the subject is speaking, correct the words.",
)
_UNKNOWN_SPEECH = "unknown_speech", "The transcript does not know the words here."

_Span = tuple[float, float]


def cut_at_pauses(
    recording: Recording, sounds: Sequence[Sound], items: Sequence[Item], end: float
) -> tuple[list[Take], list[LeftOut]]:
    """`end` is the last second of the footage that may be used."""
    phrases = [part for phrase in _phrases(sounds, items) for part in _shortened(phrase) if _is_speech(part)]
    spans = [(phrase[0].start, phrase[-1].end) for phrase in phrases]
    takes, left_out = [], []
    for phrase, span, padded in zip(phrases, spans, with_margins(spans, recording.start, end), strict=True):
        heard = tuple(each.word for each in phrase if each.word)
        if any(each.place is not None and not items[each.place].turn.is_subject for each in phrase):
            faults = [(*span, _OTHER_SPEAKER)]
        elif _verified_share(phrase) < _LEAST_VERIFIED:
            faults = [(*span, _MISMATCH)]
        else:
            doubts = dict(_doubts(phrase, items))
            words = tuple(each.spoken[0] for each in heard)
            takes.append(Take(recording, words, *padded, heard, tuple(doubts)))
            faults = [(doubt.start, doubt.end, reason) for doubt, reason in doubts.items()]
        left_out += [LeftOut(recording.name, *why, round(on, 2), round(off, 2)) for on, off, why in faults]
    return takes, left_out


def with_margins(spans: Sequence[_Span], start: float, end: float) -> Iterator[_Span]:
    """Each span of speech with the silence around it, no further than half way to its neighbours."""
    edges = [start, *((before[1] + after[0]) / 2 for before, after in pairwise(spans)), end]
    for (on, off), (earliest, latest) in zip(spans, pairwise(edges), strict=False):
        yield max(on - MARGIN, earliest), min(off + MARGIN, latest)


def reason_for(skipped: Sequence[Item]) -> tuple[str, str]:
    """The code and detail for items whose words could not be learned."""
    if unknown := unknown_words(skipped):
        remedy = "Correct the spelling, or give the phones in `pronunciations`."
        return "unknown_word", f"The dictionary does not hold {some_of(unknown)}. {remedy}"
    return _UNKNOWN_SPEECH if any(not item.readings for item in skipped) else _MISMATCH


def _phrases(sounds: Sequence[Sound], items: Sequence[Item]) -> Iterator[list[Sound]]:
    phrase: list[Sound] = []
    speaking: Item | None = None
    for sound in sounds:
        item = None if sound.place is None else items[sound.place]
        if phrase and sound.start - phrase[-1].end >= _pause_needed(speaking, item):
            yield phrase
            phrase, speaking = [], None
        phrase.append(sound)
        speaking = item or speaking
    if phrase:
        yield phrase


def _pause_needed(before: Item | None, after: Item | None) -> float:
    if before is None or after is None or before.number == after.number:
        return PAUSE
    return _PAUSE_BETWEEN_TURNS if before.turn.is_subject == after.turn.is_subject else -np.inf


def _shortened(phrase: list[Sound]) -> list[list[Sound]]:
    """Cut at its longest pauses or, among equals, nearest to the middle."""
    if phrase[-1].end - phrase[0].start <= LONGEST or len(phrase) == 1:
        return [phrase]
    pauses = np.array([after.start - before.end for before, after in pairwise(phrase)])
    cut = 1 + int(np.argmax((pauses + 0.01) * np.hanning(len(pauses) + 2)[1:-1]))
    return _shortened(phrase[:cut]) + _shortened(phrase[cut:])


def _is_speech(phrase: Sequence[Sound]) -> bool:
    return any(each.word for each in phrase) or sum(each.end - each.start for each in phrase) > _CLICK


def _verified_share(phrase: Sequence[Sound]) -> float:
    seconds = [each.end - each.start for each in phrase]
    return float(np.average([each.word is not None for each in phrase], weights=seconds))


def _doubts(phrase: Sequence[Sound], items: Sequence[Item]) -> Iterator[tuple[Doubt, tuple[str, str]]]:
    """Before each word and after the last: the loose sounds, and the written words that were not heard."""
    positions = [position for position, each in enumerate(phrase) if each.word]
    for words, (before, after) in enumerate(pairwise([-1, *positions, len(phrase)])):
        loose = phrase[before + 1 : after]
        earlier, later = (phrase[at].place if 0 <= at < len(phrase) else None for at in (before, after))
        skipped = _between(items, earlier, later)
        if loose:
            yield Doubt(loose[0].start, loose[-1].end, words), reason_for(skipped)
        elif skipped and earlier is not None and later is not None:
            yield Doubt(phrase[before].end - _SEAM, phrase[after].start + _SEAM, words), reason_for(skipped)


def _between(items: Sequence[Item], earlier: int | None, later: int | None) -> Sequence[Item]:
    """At the edge of a phrase, only the nearest item."""
    if earlier is None:
        return items[max(later - 1, 0) : later] if later else ()
    return items[earlier + 1 : earlier + 2 if later is None else later]
