"""Holding the takes that were cut from recordings against the lips, before anything is learned from them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import compress, groupby

import numpy as np

from v2t_models.enrolment import Studied
from v2t_models.language.lexicon import Lexicon
from v2t_models.recognition.agreement import agreeing
from v2t_models.recognition.synchrony import lag_of
from v2t_models.results import LeftOut
from v2t_models.segmentation.leaving_out import UnusableError
from v2t_models.segmentation.takes import merged

_WORDS_PER_LAG = 150
"""The lag is measured afresh for about this many words, since it may drift or change at an edit."""
_UNSAID = (
    "lips_disagree",
    "The lips do not say these words. Check who is speaking, which face was chosen, and that the sound or "
    "the transcript's times keep step with the picture.",
)


def corroborated(
    studied: list[Studied], lexicon: Lexicon, listen: bool
) -> tuple[list[Studied], list[LeftOut]]:
    """With the sound's times moved to the pictures', and the doubts masked. Without `listen`, untimed."""
    vouched = np.array([each.take.vouched for each in studied])
    if vouched.all():
        return studied, []
    studied = [each for run in _runs(studied) for each in _in_step(run)]
    kept = vouched | agreeing([each.sentence for each in studied], lexicon)
    left_out = [each.take.left_out(*_UNSAID) for each in compress(studied, ~kept)]
    if not kept.any():
        raise UnusableError(left_out)
    used = [
        each if listen else replace(each, sentence=replace(each.sentence, heard=None))
        for each in compress(studied, kept)
    ]
    return used, merged(left_out, [each.take for each in used])


def _runs(studied: Sequence[Studied]) -> Iterator[list[Studied]]:
    for _, group in groupby(studied, lambda each: id(each.take.recording)):
        takes = list(group)
        count = sum(len(each.take.words) for each in takes) // _WORDS_PER_LAG
        for places in np.array_split(range(len(takes)), np.clip(count, 1, len(takes))):
            yield [takes[place] for place in places]


def _in_step(run: list[Studied]) -> list[Studied]:
    if not run[0].take.heard:
        return run
    lag = lag_of([each.sentence for each in run])
    return [_lagged(each, lag) for each in run]


def _lagged(studied: Studied, lag: float) -> Studied:
    """The pictures at one edge then belong to sound that is not the take's, so they are masked too."""
    take, sentence = studied.take, studied.sentence
    times = sentence.timeline.centres + take.origin - lag
    seen = sentence.timeline.seen & ((times >= take.start) & (times <= take.end) | (lag == 0))
    for doubt in take.doubts:
        seen &= (times < doubt.start) | (times > doubt.end)
    heard = [word.later(lag) for word in sentence.heard or ()]
    return replace(
        studied, sentence=replace(sentence, timeline=replace(sentence.timeline, seen=seen), heard=heard)
    )
