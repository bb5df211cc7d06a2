"""Scoring keyword searches against the corpus's word timings."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from v2t_models.evaluation.corpus import Utterance
from v2t_models.spotting.results import Found

_TICKS = 25_000
"""In a second of an .align file."""
_SLACK = 0.1
"""Seconds by which a hit's middle may lie outside its word."""


@dataclass(frozen=True)
class Ranked:
    """Hits, best first."""

    keywords: np.ndarray
    confidences: np.ndarray
    right: np.ndarray
    said: dict[str, int]
    """How often each keyword was said, in refused clips too."""
    hours: float

    def average_precisions(self) -> dict[str, float]:
        precisions = {}
        for keyword, said in self.said.items():
            ranks = np.flatnonzero(self.right[self.keywords == keyword]) + 1
            precisions[keyword] = float((np.arange(1, len(ranks) + 1) / ranks).sum() / said)
        return precisions

    def curve(self) -> tuple[np.ndarray, np.ndarray]:
        """False alarms a keyword-hour and the share found, as one threshold for all keywords falls."""
        last_of_tie = np.append(np.diff(self.confidences) < 0, True)
        false_alarms = np.cumsum(~self.right) / (self.hours * len(self.said))
        return false_alarms[last_of_tie], (np.cumsum(self.right) / sum(self.said.values()))[last_of_tie]

    def found_at(self, false_alarms: float) -> float:
        rates, found = self.curve()
        return float(found[rates <= false_alarms].max(initial=0))


def ranked(keywords: Sequence[str], clips: Sequence[Utterance], searches: Sequence[Found]) -> Ranked:
    """A spoken word counts once, for its best hit."""
    rows, said = [], dict.fromkeys(keywords, 0)
    for clip, search in zip(clips, searches, strict=True):
        waiting = [timed for timed in timings(clip) if timed[0] in said]
        for word, _, _ in waiting:
            said[word] += 1
        for hit in search.hits:
            middle = (hit.start + hit.end) / 2
            under = [
                it for it in waiting if it[0] == hit.keyword and it[1] - _SLACK <= middle <= it[2] + _SLACK
            ]
            waiting = [each for each in waiting if each not in under[:1]]
            rows.append((hit.keyword, hit.confidence, bool(under)))
    rows.sort(key=lambda row: (-row[1], row[2]))
    hours = sum(search.coverage.end for search in searches) / 3600
    return Ranked(*map(np.array, zip(*rows, strict=True)), said, hours)


def timings(clip: Utterance) -> list[tuple[str, float, float]]:
    rows = map(str.split, clip.path.with_suffix(".align").read_text().splitlines())
    return [
        (word, int(start) / _TICKS, int(end) / _TICKS)
        for start, end, word in rows
        if word not in ("sil", "sp")
    ]
