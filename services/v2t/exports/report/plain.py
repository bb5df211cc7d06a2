"""A report as plain text. Nothing is wrapped, so a word is never parted from its mark of doubt."""

from collections.abc import Iterator
from typing import IO

from v2t.exports.dossier import Dossier
from v2t.exports.report.blocks import Block, Notice, Table, Text
from v2t.exports.report.outline import short_report
from v2t.exports.writing import one_line

_RULES = {"title": "=", "heading": "-"}


def write_txt(dossier: Dossier, out: IO[bytes]) -> None:
    for block in short_report(dossier):
        if lines := list(_lines(block)):
            out.write("\n".join([*map(one_line, lines), "\n"]).encode())


def _lines(block: Block) -> Iterator[str]:
    match block:
        case Text(text, style):
            yield text
            if style in _RULES:
                yield _RULES[style] * len(text)
        case Notice(title, paragraphs):
            yield from _lines(Text(title, "heading"))
            yield from (f"* {paragraph}" for paragraph in paragraphs)
        case Table(columns, rows) if rows:
            for row in (list(columns), *rows):
                yield " | ".join(cell.replace("\n", ", ") for cell in row)
