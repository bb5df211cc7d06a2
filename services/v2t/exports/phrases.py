"""Words gathered into the lines of a caption, or the paragraphs of a transcript."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

from v2t.exports.findings import Mark
from v2t_models.results import Gap


@dataclass(frozen=True)
class Phrase:
    start: float
    end: float
    text: str


def phrases_of(
    words: Sequence[Mark], gaps: Sequence[Gap], pause: float, most_characters: int
) -> list[Phrase]:
    """None runs across a gap, as that would join words that were not said together."""
    middles = sorted((gap.start + gap.end) / 2 for gap in gaps)
    phrases: list[Phrase] = []
    side = None
    for word in words:
        phrase = Phrase(word.start, word.end, word.shown)
        side_before, side = side, bisect_left(middles, word.middle)
        if side == side_before and word.start - phrases[-1].end < pause:
            text = f"{phrases[-1].text} {phrase.text}"
            if len(text) <= most_characters:
                phrase = Phrase(phrases.pop().start, word.end, text)
        phrases.append(phrase)
    return phrases
