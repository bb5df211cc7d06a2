"""NIST's time-marked words: `recording channel start duration word [confidence ...]` on each line."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from v2t_models.language.text import check_length
from v2t_models.transcripts.record import Passage, Record, bad_transcript
from v2t_models.transcripts.tiers import in_order, phrases, without_pause

MIN_CONFIDENCE = 0.5
"""Below this, the recogniser itself thought the word more likely wrong than right."""

_NUMBER = r"\d{1,9}(?:\.\d+)?|\.\d+"
_ROW = re.compile(
    rf"(?P<recording>\S+)\s+(?P<channel>\S+)\s+(?P<start>{_NUMBER}|\*)\s+(?P<duration>{_NUMBER}|\*)"
    rf"\s+(?P<word>\S+)(?:\s+(?P<confidence>{_NUMBER})(?!\S))?.*"
)
_ALTERNATION = {"<ALT_BEGIN>": "{", "<ALT>": "/", "<ALT_END>": "}"}
_COMMENTS = (";;", "#")


def is_ctm(lines: list[str]) -> bool:
    """Whole numbers alone may be speech, so a time must have decimals."""
    head = [line for line in lines if line and not line.startswith(_COMMENTS)][:20]
    rows = [row for line in head if (row := _ROW.fullmatch(line))]
    return 2 * len(rows) > len(head) and any("." in row["start"] and "." in row["duration"] for row in rows)


def ctm_record(lines: list[str]) -> Record:
    """Each channel of each recording is a speaker. Several recordings share no clock, so give no times."""
    channels: defaultdict[tuple[str, str], list[re.Match[str]]] = defaultdict(list)
    title = []
    for number, line in enumerate(lines, 1):
        if not line or line.startswith(_COMMENTS):
            continue
        if row := _ROW.fullmatch(line):
            channels[row["recording"], row["channel"]].append(row)
        elif channels:
            raise bad_transcript(
                f"Line {number}: {line[:40]!r} is not 'recording channel start duration word', as other "
                "lines of this CTM file are. Correct or remove it."
            )
        else:
            title.append(line)
    check_length(sum(len(row["word"]) + 1 for rows in channels.values() for row in rows))
    if len({recording for recording, _ in channels}) > 1:
        passages = (
            Passage(passage.text, f"Channel {channel} (of {recording})")
            for (recording, channel), rows in channels.items()
            for passage in phrases(_words(rows))
        )
    else:
        passages = (
            replace(passage, speaker=f"Channel {channel}" if len(channels) > 1 else None)
            for (_, channel), rows in channels.items()
            for passage in phrases(_words(rows))
        )
    return Record(in_order(passages), tuple(title), names_people=False)


def _words(rows: list[re.Match[str]]) -> Iterator[Passage]:
    """An alternation becomes one item, in the notation that `tokens` reads: `{ one / other }`."""
    group: list[re.Match[str]] = []
    for row in rows:
        group.append(row)
        if group[0]["word"] != "<ALT_BEGIN>" or row["word"] == "<ALT_END>":
            timed = [each for each in group if "*" not in (each["start"], each["duration"])]
            start = min((float(each["start"]) for each in timed), default=None)
            end = max((float(each["start"]) + float(each["duration"]) for each in timed), default=None)
            if text := " ".join(map(_word, group)):
                yield Passage(text, start=start, end=end)
            group = []
    if group:
        raise bad_transcript("An <ALT_BEGIN> in the CTM file has no <ALT_END>. Add it.")


def _word(row: re.Match[str]) -> str:
    if row["word"] in _ALTERNATION:
        return _ALTERNATION[row["word"]]
    word = without_pause(re.sub(r"(?<=\w)\(\d\)$", "", row["word"]))  # A dictionary's variant: "the(2)".
    is_unsure = word and float(row["confidence"] or 1) < MIN_CONFIDENCE
    return f"[{word}?]" if is_unsure else word
