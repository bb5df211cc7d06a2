"""A Word document's body as plain text, with its tracked changes accepted.

python-docx leaves out tracked insertions and unpacks every part with no limit, so the body is read here.
"""

import io
import zlib
from collections.abc import Iterator
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from v2t_models.transcripts.record import RESAVE, bad_transcript, damaged
from v2t_models.transcripts.safe_xml import Element, root_of

MAX_BODY_BYTES = 50_000_000
MAX_PARTS = 10_000

_KIND = "Word document"
_BODIES = ("word/document.xml", "word/document2.xml")
_DAMAGE = (BadZipFile, EOFError, RuntimeError, ValueError, OverflowError, zlib.error)
_NOT_SHOWN = {"del", "moveFrom", "pPr", "drawing", "pict", "object", "AlternateContent", "rt"}
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_OFF = ("0", "false", "off")


def word_text(data: bytes) -> str:
    """A line for each paragraph. A table's row starts a line, with tabs between its cells."""
    return _text(root_of(_body(data), _KIND))


def _body(data: bytes) -> bytes:
    if data.count(b"PK\1\2") > MAX_PARTS:
        raise bad_transcript(f"The {_KIND} has over {MAX_PARTS:,} parts. Save it as plain text.")
    try:
        with ZipFile(io.BytesIO(data)) as package:
            entry = next((entry for entry in package.infolist() if entry.filename in _BODIES), None)
            if entry is None or entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise bad_transcript(
                    "The transcript is a zip, a spreadsheet or another file that is not a Word document. "
                    + RESAVE
                )
            if entry.file_size > MAX_BODY_BYTES:
                raise bad_transcript(
                    f"The {_KIND}'s text unpacks to over {MAX_BODY_BYTES:,} bytes. Split it up."
                )
            with package.open(entry) as body:
                return body.read(entry.file_size)  # With no size, it inflates past the stated one.
    except _DAMAGE:
        raise damaged(_KIND) from None


def _text(element: Element) -> str:
    """The parser limits nesting to 256, and so the depth of this recursion."""
    name = _name(element)
    if name in _NOT_SHOWN or (name == "r" and _is_struck_out(element)):
        return ""
    if name == "t":
        return element.text or ""
    if name == "tr":
        return "" if element.find("{*}trPr/{*}del") is not None else _row(element)
    text = "".join(map(_text, element))
    if name == "p":
        return text if element.find("{*}pPr/{*}rPr/{*}del") is not None else text + "\n"
    return _CHARACTERS.get(name, text)


def _row(row: Element) -> str:
    """A cell's further paragraphs are indented, as lines that continue a turn are."""
    cells = [_text(cell).strip().split("\n") for cell in row if _name(cell) in ("tc", "sdt")]
    return "".join(line.strip("\t") + "\n" for line in _side_by_side(cells))


def _side_by_side(cells: list[list[str]]) -> Iterator[str]:
    """Typists may put a column of names in one cell, and their words in the next, a paragraph for each."""
    if len(cells) > 1 and len(cells[-1]) == len(cells[-2]) > 1:
        leads = ["\t".join(" ".join(cell) for cell in cells[:-2])] + [""] * (len(cells[-1]) - 1)
        yield from map("\t".join, zip(leads, cells[-2], cells[-1], strict=True))
    else:
        yield "\t".join(text for cell in cells if (text := "\n ".join(cell)))


def _is_struck_out(run: Element) -> bool:
    """Or hidden."""
    marks = (mark for mark in run.iterfind("{*}rPr/*") if _name(mark) in ("strike", "dstrike", "vanish"))
    return any(not any(value in _OFF for value in mark.values()) for mark in marks)


def _name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]
