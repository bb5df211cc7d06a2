"""The GRID corpus's `.align` files. Only their words are taken."""

import re

from v2t_models.language.text import check_length
from v2t_models.transcripts.record import Passage, Record, bad_transcript
from v2t_models.transcripts.tiers import without_pause

_TIMED_WORD = re.compile(r"\d+\s+\d{3,}\s+(\S+)")
"""Times are in 1/25000 s, so small numbers ("1 2 three") are speech."""


def is_alignment(lines: list[str]) -> bool:
    timed = sum(_TIMED_WORD.fullmatch(line) is not None for line in lines)
    return timed > 0 and 2 * timed >= sum(map(bool, lines))


def alignment_record(lines: list[str]) -> Record:
    words, title = [], []
    for number, line in enumerate(lines, 1):
        if found := _TIMED_WORD.fullmatch(line):
            words.append(without_pause(found[1]))
        elif line and not words and not line[0].isdigit():
            title.append(line)
        elif line:
            raise bad_transcript(
                f"Line {number}: {line[:40]!r} is not 'start end word', as other lines of this alignment "
                "are. Correct or remove it."
            )
    text = " ".join(filter(None, words))
    check_length(len(text))
    return Record((Passage(text),), tuple(title))
