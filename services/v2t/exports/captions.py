"""What is on the screen at each moment, for subtitles and for captioned video."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from v2t.exports.cautions import not_read
from v2t.exports.dossier import Dossier
from v2t.exports.findings import Mark
from v2t.exports.writing import counted, milliseconds, one_line
from v2t.searches.tables import Search
from v2t_models.results import Gap

_LINE_CHARACTERS = 48
_PAUSE_MS, _LINGER_MS = 700, 1000
_MOST_LINES = 4


@dataclass(frozen=True)
class Cue:
    start: int
    end: int
    """Milliseconds."""
    lines: tuple[str, ...]


def cues_of(dossier: Dossier) -> list[Cue]:
    """They follow one another from end to end, so that a notice can stand. Some have no lines."""
    gaps = [_cue(gap, not_read(gap)) for gap in dossier.gaps]
    if isinstance(dossier.job, Search):
        said = [_cue(hit, f"Possible hit: {hit.shown}") for hit in dossier.marks]
        gaps += [_cue(gap, "[not searched]") for gap in dossier.unexamined]
    else:
        said = _phrases(dossier.marks, gaps)
    return list(_one_at_a_time([*gaps, *said], *map(milliseconds, dossier.span)))


def _cue(stretch: Mark | Gap, text: str) -> Cue:
    start = milliseconds(stretch.start)
    return Cue(start, max(milliseconds(stretch.end), start + 1), (one_line(text),))


def _phrases(words: Sequence[Mark], gaps: Sequence[Cue]) -> list[Cue]:
    """No phrase runs across a gap. Each stays a little, to be read, unless something follows it."""
    pieces = [(_cue(word, word.shown), True) for word in words] + [(gap, False) for gap in gaps]
    pieces.sort(key=lambda piece: piece[0].start)
    phrases: list[Cue] = []
    is_open = False
    for cue, is_word in pieces:
        if is_open:
            last = phrases[-1]
            line = f"{last.lines[0]} {cue.lines[0]}"
            if is_word and cue.start - last.end < _PAUSE_MS and len(line) <= _LINE_CHARACTERS:
                phrases[-1] = Cue(last.start, cue.end, (line,))
                continue
            phrases[-1] = replace(last, end=max(last.end, min(last.end + _LINGER_MS, cue.start)))
        if is_open := is_word:
            phrases.append(cue)
    if is_open:
        phrases[-1] = replace(phrases[-1], end=phrases[-1].end + _LINGER_MS)
    return phrases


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
