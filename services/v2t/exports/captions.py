"""What is on the screen at each moment, for subtitles and for captioned video."""

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from v2t.exports.cautions import not_read
from v2t.exports.dossier import Dossier
from v2t.exports.findings import Mark
from v2t.exports.phrases import phrases_of
from v2t.exports.writing import counted, milliseconds, one_line
from v2t.searches.tables import Search
from v2t_models.results import Gap

_LINE_CHARACTERS = 48
_PAUSE_SECONDS, _LINGER_SECONDS = 0.7, 1.0
_MOST_LINES = 4


@dataclass(frozen=True)
class Cue:
    start: int
    end: int
    """Milliseconds."""
    lines: tuple[str, ...]


def cues_of(dossier: Dossier) -> list[Cue]:
    """They follow one another from end to end, so that a notice can stand. Some have no lines."""
    gaps = [_cue(gap.start, gap.end, not_read(gap)) for gap in dossier.gaps]
    if isinstance(dossier.job, Search):
        said = [_cue(hit.start, hit.end, f"Possible hit: {hit.shown}") for hit in dossier.marks]
        gaps += [_cue(gap.start, gap.end, "[not searched]") for gap in dossier.unexamined]
    else:
        said = list(_spoken(dossier.marks, dossier.gaps))
    return list(_one_at_a_time([*gaps, *said], *map(milliseconds, dossier.span)))


def _cue(start: float, end: float, text: str) -> Cue:
    return Cue(milliseconds(start), max(milliseconds(end), milliseconds(start) + 1), (one_line(text),))


def _spoken(words: Sequence[Mark], gaps: Sequence[Gap]) -> Iterator[Cue]:
    """Each phrase stays a little, to be read, unless something follows it."""
    phrases = phrases_of(words, gaps, _PAUSE_SECONDS, _LINE_CHARACTERS)
    starts = sorted([*(each.start for each in phrases), *(each.start for each in gaps), math.inf])
    for each in phrases:
        following = starts[bisect_right(starts, each.start)]
        yield _cue(each.start, max(each.end, min(each.end + _LINGER_SECONDS, following)), each.text)


def _one_at_a_time(cues: Sequence[Cue], start: int, end: int) -> Iterator[Cue]:
    """Where several are due together, those that come first in `cues` are shown."""
    waiting = sorted(range(len(cues)), key=lambda place: -cues[place].start)
    edges = {start, end, *(time for cue in cues for time in (cue.start, cue.end) if start < time < end)}
    due: list[int] = []
    for first, last in pairwise(sorted(edges)):
        while waiting and cues[waiting[-1]].start <= first:
            due.append(waiting.pop())
        due = sorted(place for place in due if cues[place].end > first)
        lines = list(dict.fromkeys(line for place in due for line in cues[place].lines))
        if len(lines) > _MOST_LINES:
            lines[_MOST_LINES - 1 :] = [f"[and {counted(len(lines) - _MOST_LINES + 1, 'weaker hit')}]"]
        yield Cue(first, last, tuple(lines))
