"""CSV as Excel expects it: UTF-8 with a byte order mark, and no text that it would run or convert."""

import codecs
import csv
import re
from collections.abc import Iterator
from typing import IO, Any
from uuid import UUID

from v2t.exports.bands import band_of, fraction, ratio
from v2t.exports.cautions import FALLIBLE, cautions_on, general_cautions, not_read
from v2t.exports.dossier import Dossier
from v2t.exports.findings import Mark
from v2t.exports.writing import one_line, shortened

_COLUMNS = (
    *("kind", "start", "end", "text", "confidence", "band", "alternatives", "likelihood_ratio"),
    *("clock_start", "clock_end", "first_frame", "last_frame", "exhibit", "clip_id", "face_id", "detail"),
)
_TEXTS = "text", "alternatives", "exhibit", "detail"
_CELL_CHARACTERS = 32_000
"""Excel breaks the row at a cell of over 32,767."""
_ACTIVE = re.compile(
    r"""
    (?: ^ | (?<=;) ) (?= [\s"]* [-=+@\uff0d\uff1d\uff0b\uff20] )  # a formula, even where ";" parts the cells
    | ^ (?= \W? \d | (?: true | false ) $ )                       # a number, a time or a truth value
    | ^ (?= (?: jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec ) [a-z]* \W* \d )
    """,
    re.VERBOSE | re.IGNORECASE,
)

Row = dict[str, Any]


def write_csv(dossier: Dossier, out: IO[bytes]) -> None:
    writer = csv.DictWriter(codecs.getwriter("utf-8-sig")(out), _COLUMNS)
    writer.writeheader()
    for row in _rows(dossier):
        writer.writerow(row | {name: inert(row.get(name) or "") for name in _TEXTS})


def inert(text: str) -> str:
    return shortened(_ACTIVE.sub("'", one_line(text)), _CELL_CHARACTERS)


def _rows(dossier: Dossier) -> Iterator[Row]:
    for line in (FALLIBLE, *general_cautions(dossier), dossier.origin):
        yield {"kind": "notice", "text": line}
    for look in dossier.looks:
        place = _place(dossier, look.clip.id, look.reach.start, look.reach.end)
        yield place | {"kind": "coverage", "text": " ".join(cautions_on(dossier, look))}
    found = [_found(dossier, mark) for mark in dossier.marks] + [
        _place(dossier, look.clip.id, gap.start, gap.end)
        | {"kind": "gap", "text": not_read(gap), "detail": gap.detail}
        for look in dossier.looks
        for gap in look.reach.unread
    ]
    yield from found if dossier.kind == "search" else sorted(found, key=lambda row: float(row["start"]))
    for each in dossier.remarks:
        yield _place(dossier, each.clip_id, each.start, each.end) | {"kind": "review", "text": each.sentence}


def _found(dossier: Dossier, mark: Mark) -> Row:
    return _place(dossier, mark.clip_id, mark.start, mark.end) | {
        "kind": "word" if mark.likelihood_ratio is None else "hit",
        "text": mark.shown,
        "confidence": fraction(mark.confidence),
        "band": band_of(mark.confidence),
        "alternatives": mark.rivals,
        "likelihood_ratio": mark.likelihood_ratio and ratio(mark.likelihood_ratio).replace(",", ""),
        "face_id": mark.face_id,
        "first_frame": mark.first_frame,
        "last_frame": mark.last_frame,
    }


def _place(dossier: Dossier, clip_id: UUID, start: float, end: float) -> Row:
    clip = dossier.clips[clip_id]
    row = {
        "start": f"{start:.3f}",
        "end": f"{end:.3f}",
        "exhibit": clip.exhibit_reference,
        "clip_id": clip_id,
    }
    if clock := clip.clock:
        return row | {"clock_start": clock.at(start), "clock_end": clock.at(end)}
    return row
