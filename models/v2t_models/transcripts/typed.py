"""A record that somebody typed, or that a meeting program exported as text, to its passages."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from v2t_models.transcripts import headings
from v2t_models.transcripts.dialogue import passages_of
from v2t_models.transcripts.labels import Line, with_labels, with_stamps
from v2t_models.transcripts.record import Record, bad_transcript
from v2t_models.transcripts.stamps import offsets

MAX_TYPED_LINES = 100_000

_BOLD = re.compile(r"(?<![\w*])\*\*([^*]{1,80})\*\*(?!\*)")
_BULLET = re.compile(r"(?:[-*\u2022\u2013]\s+|>+\s*)?")


def typed_record(texts: Sequence[str]) -> Record:
    lines = list(_filled(texts))
    if len(lines) > MAX_TYPED_LINES:
        raise bad_transcript(f"The transcript is over {MAX_TYPED_LINES:,} lines of text. Split it up.")
    lines = with_stamps([line for line in headings.without_line_numbers(lines) if line.text])
    lines = with_labels(lines, headings.is_heading)
    length = headings.header_length(lines)
    header, running = lines[:length], {line.text for line in lines[:length] if not line.label}
    ignored, body = [f"{line.label}: {line.text}" if line.label else line.text for line in header], []
    for line in lines[length:]:
        if not line.label and line.text and (line.text in running or headings.is_furniture(line.text)):
            ignored.append(line.text)
        else:
            body.append(line)
    body = headings.with_doubtful_numbers(headings.with_doubtful_title(_timed(body)))
    ignored += [line.text for line in body if line.is_doubtful]
    return Record(
        passages_of(body), tuple(dict.fromkeys(filter(None, ignored))), headings.interviewee_in(header)
    )


def _filled(texts: Sequence[str]) -> Iterator[Line]:
    """Rules of dashes and the like count as blank lines."""
    after_blank = False
    for text in texts:
        if is_filled := re.search(r"[^\W_]|\?\?|\[", text) is not None:
            bare = _BOLD.sub(r"\1", re.sub(r"[^\S\t]", " ", text).strip())
            yield Line(
                _BULLET.sub("", bare, count=1),
                after_blank=after_blank,
                is_indented=text[0].isspace(),
                changes_speaker=bare.startswith(">>"),
            )
        after_blank = not is_filled


def _timed(lines: Sequence[Line]) -> list[Line]:
    starts = offsets([line.stamp for line in lines], [len(line.text.split()) for line in lines])
    return [replace(line, start=start) for line, start in zip(lines, starts, strict=True)]
