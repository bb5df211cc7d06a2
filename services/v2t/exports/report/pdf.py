"""A report on A4 pages. It holds no link, and nothing is fetched to make it."""

from collections.abc import Iterator, Sequence
from functools import partial
from io import BytesIO
from itertools import accumulate
from threading import Lock
from typing import IO

from reportlab.lib.colors import Color, HexColor
from reportlab.lib.pagesizes import A4
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import (
    BaseDocTemplate,
    CondPageBreak,
    Flowable,
    Frame,
    Image,
    KeepTogether,
    PageTemplate,
    Spacer,
)
from reportlab.platypus import Table as Layout

from v2t.exports.background import Background
from v2t.exports.cautions import STANDING
from v2t.exports.dossier import Dossier
from v2t.exports.report.blocks import Block, Notice, Still, Table, Text
from v2t.exports.report.outline import full_report
from v2t.exports.report.typesetting import ACCENT, MUTED, Row, Rows, Type
from v2t.exports.stills import stills_of
from v2t.exports.writing import moment
from v2t.runtime import Runtime

_MARGIN, _INSET, _STILL_HEIGHT = 58, 5, 104
_WIDTH = A4[0] - 2 * _MARGIN
"""All in points."""
_TYPES = {
    "title": Type(19, "bold", ACCENT),
    "heading": Type(12, "bold", ACCENT),
    "subheading": Type(9.2, "bold"),
    "body": Type(9.2),
    "small": Type(7.8, colour=MUTED),
}
_CELL, _LABEL, _HEAD, _MARGINAL = (
    Type(8),
    Type(8, colour=MUTED),
    Type(7.6, "bold", ACCENT),
    Type(7, colour=MUTED),
)
_HEAD_FILL, _NOTICE_FILL = HexColor("#eef2f6"), HexColor("#fbf4e2")
_TYPESETTER = Lock()
"""ReportLab's fonts are shared, and keep a position in their files."""


def write_pdf(dossier: Dossier, out: IO[bytes], runtime: Runtime, background: Background) -> None:
    stills = list(stills_of(runtime, dossier))
    frame = Frame(_MARGIN, _MARGIN, _WIDTH, A4[1] - 2 * _MARGIN - 6, 0, 0, 0, 0)
    page = PageTemplate(frames=[frame], onPage=partial(_margins, dossier))
    about = {
        "title": f"Machine lip-reading: {dossier.kind} {dossier.job.id}",
        "author": "v2t",
        "creator": "v2t",
    }
    document = BaseDocTemplate(out, pagesize=A4, pageTemplates=[page], lang="en", subject=STANDING, **about)
    story = [each for block in full_report(dossier, background, stills) for each in _set(block)]
    with _TYPESETTER:
        document.build(story, canvasmaker=_Counted)


class _Counted(Canvas):  # type: ignore[misc]
    """Every page shows a form with the number of pages, which is drawn when that is known."""

    def save(self) -> None:
        self.beginForm("pages")
        _marginal(self)
        self.drawString(A4[0] - _MARGIN - 18, 34, str(self.getPageNumber() - 1))
        self.endForm()
        super().save()


class _Bookmark(Flowable):  # type: ignore[misc]
    def __init__(self, title: str) -> None:
        super().__init__()
        self._title = title

    def draw(self) -> None:
        self.canv.bookmarkHorizontal(self._title, 0, 0)
        self.canv.addOutlineEntry(self._title, self._title)


def _marginal(canvas: Canvas) -> None:
    canvas.setFont(_MARGINAL.font, _MARGINAL.size)
    canvas.setFillColor(_MARGINAL.colour)


def _margins(dossier: Dossier, canvas: Canvas, _: BaseDocTemplate) -> None:
    _marginal(canvas)
    canvas.drawString(_MARGIN, A4[1] - 38, f"{STANDING} It needs corroboration.")
    canvas.drawRightString(A4[0] - _MARGIN, A4[1] - 38, f"{dossier.kind.capitalize()} {dossier.job.id}")
    first, *more = _MARGINAL.lines(f"Exported at {moment(dossier.at)} by {dossier.exporter}", _WIDTH - 90)
    canvas.drawString(_MARGIN, 34, first + " …" * bool(more))
    canvas.drawRightString(A4[0] - _MARGIN - 20.2, 34, f"Page {canvas.getPageNumber()} of")
    canvas.doForm("pages")


def _set(block: Block) -> Iterator[Flowable]:
    match block:
        case Text(text, "heading"):
            yield from (Spacer(0, 12), CondPageBreak(120), _Bookmark(text), _paragraph(block))
        case Text(_, "subheading"):
            yield from (Spacer(0, 4), CondPageBreak(100), _paragraph(block))
        case Text():
            yield _paragraph(block)
        case Notice():
            yield from (Spacer(0, 4), _notice(block))
        case Table() if block.rows:
            yield _table(block)
        case Still():
            yield KeepTogether([_pictures(block), _paragraph(Text(block.caption, "small"))])


def _paragraph(text: Text) -> Rows:
    kind = _TYPES[text.style]
    return Rows([Row([kind.lines(" ".join(text.text.split()), _WIDTH)], [kind])], [0], after=5)


def _notice(notice: Notice) -> Rows:
    texts = [(notice.title, _TYPES["subheading"]), *((each, _TYPES["body"]) for each in notice.paragraphs)]
    rows = [Row([kind.lines(text, _WIDTH - 24)], [kind], 2, fill=_NOTICE_FILL) for text, kind in texts]
    edge = Row([[]], [_CELL], 3.5, fill=_NOTICE_FILL)
    return Rows([edge, *rows, edge], [12], after=10)


def _table(table: Table) -> Rows:
    widths = [_WIDTH * share / sum(table.columns.values()) for share in table.columns.values()]

    def row(cells: Sequence[str], types: Sequence[Type], fill: Color | None = None) -> Row:
        columns = zip(cells, types, widths, strict=True)
        return Row(
            [kind.lines(cell, width - 2 * _INSET) for cell, kind, width in columns],
            types,
            2.6,
            not fill,
            fill,
        )

    types = [_CELL if table.is_headed else _LABEL, *[_CELL] * (len(widths) - 1)]
    if table.is_prominent:
        types = [_LABEL, _TYPES["body"]]
    head = [row(list(table.columns), [_HEAD] * len(widths), fill=_HEAD_FILL)] * table.is_headed
    lefts = list(accumulate(widths[:-1], initial=float(_INSET)))
    return Rows([row(cells, types) for cells in table.rows], lefts, head, after=9)


def _pictures(still: Still) -> Layout:
    images = [
        Image(BytesIO(jpeg), 2 * _STILL_HEIGHT, _STILL_HEIGHT, kind="proportional") for jpeg in still.jpegs
    ]
    return Layout([images], hAlign="LEFT", style=[("LEFTPADDING", (0, 0), (-1, -1), 0)])
