"""A record that somebody typed, or that a meeting program exported as text, to its passages."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from v2t_models.transcripts import headings
from v2t_models.transcripts.dialogue import passages_of
from v2t_models.transcripts.labels import Line, limited, with_labels, with_stamps
from v2t_models.transcripts.record import Record, damaged
from v2t_models.transcripts.stamps import offsets

_BOLD = re.compile(r"(?<![\w*])\*\*([^*]{1,80})\*\*(?!\*)")
_BULLET = re.compile(r"(?:[-*\u2022\u2013]\s+|>+\s*)?")


def typed_record(texts: Sequence[str]) -> Record:
    lines = limited(_filled(_with_tabs(texts)))
    lines = with_stamps([line for line in headings.without_line_numbers(lines) if line.text])
    lines = with_labels(lines, headings.is_heading)
    length = headings.header_length(lines)
    header, running = lines[:length], {line.text for line in lines[:length] if not line.label}
    ignored, body = [line.as_typed for line in header], []
    for line in lines[length:]:
        if not line.label and line.text and (line.text in running or headings.is_furniture(line.text)):
            ignored.append(line.as_typed)
        else:
            body.append(line)
    body = headings.with_doubtful_numbers(headings.with_doubtful_title(_timed(body)))
    ignored += [line.as_typed for line in body if line.is_doubtful]
    return Record(
        passages_of(body), tuple(dict.fromkeys(filter(None, ignored))), headings.interviewee_in(header)
    )


def _with_tabs(texts: Sequence[str]) -> Sequence[str]:
    """A table saved as CSV or Markdown, known by its column headings, gets tabs as one from Word has."""
    for at, text in enumerate(texts[:20]):
        for delimiter in ",;|":
            cells = text.replace(delimiter, "\t").replace('"', "").strip()
            if delimiter in text and headings.is_column_headings(cells):
                try:
                    rows = list(csv.reader((f"{row}\n" for row in texts[at:]), delimiter=delimiter))
                except csv.Error:
                    raise damaged("table") from None
                return [*texts[:at], *("\t".join(filter(None, map(str.strip, row))) for row in rows)]
    return texts


def _filled(texts: Sequence[str]) -> Iterator[Line]:
    """Rules of dashes and the like count as blank lines."""
    after_blank = False
    for text in texts:
        if is_filled := re.search(r"[^\W_]|\?\?|\[", text) is not None:
            bare = _BOLD.sub(r"\1", re.sub(r"[^\S\t]", " ", text).strip())
            yield Line(
                _BULLET.sub("", bare, count=1),
                as_typed=bare,
                after_blank=after_blank,
                is_indented=text[0].isspace(),
                changes_speaker=bare.startswith(">>"),
            )
        after_blank = not is_filled


def _timed(lines: Sequence[Line]) -> list[Line]:
    starts = offsets([line.stamp for line in lines], [len(line.text.split()) for line in lines])
    return [replace(line, start=start) for line, start in zip(lines, starts, strict=True)]
