"""Lines of plain text in columns, which flow from page to page.

ReportLab's own paragraphs parse markup, and its tables take a time that grows with the square of their rows.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate

from reportlab.lib.colors import Color, HexColor
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import Flowable

from v2t.exports import fonts
from v2t.exports.wrapping import wrapped

INK, MUTED, ACCENT, RULE = map(HexColor, ("#1c2430", "#556070", "#1f3f66", "#d3d9e0"))

registerFont(TTFont("regular", fonts.REGULAR))
registerFont(TTFont("bold", fonts.BOLD))


@dataclass(frozen=True)
class Type:
    size: float
    """Points."""
    font: str = "regular"
    colour: Color = INK

    @property
    def leading(self) -> float:
        return self.size * 1.42

    def lines(self, text: str, width: float) -> list[str]:
        width_of = partial(stringWidth, fontName=self.font, fontSize=self.size)
        return [line for each in text.splitlines() for line in wrapped(each, width, width_of)]


@dataclass(frozen=True)
class Row:
    cells: Sequence[list[str]]
    """The lines of each."""
    types: Sequence[Type]
    padding: float = 0
    """Points above and below."""
    is_ruled: bool = False
    fill: Color | None = None

    @property
    def height(self) -> float:
        tallest = max(len(cell) * kind.leading for cell, kind in zip(self.cells, self.types, strict=True))
        return tallest + 2 * self.padding

    def cut(self, height: float) -> tuple["Row", "Row"] | None:
        """Only a long row is cut, and never so as to leave a line alone."""
        count, lines = int((height - 2 * self.padding) / self.types[-1].leading), max(map(len, self.cells))
        if (count := min(count, lines - 2)) < 2 or lines < 10:
            return None
        above = replace(self, cells=[cell[:count] for cell in self.cells], is_ruled=False)
        return above, replace(self, cells=[cell[count:] for cell in self.cells])


class Rows(Flowable):  # type: ignore[misc]
    def __init__(
        self, rows: Sequence[Row], lefts: Sequence[float], head: Sequence[Row] = (), after: float = 0
    ):
        """`lefts` are where the columns start. `head` is repeated on each page."""
        super().__init__()
        self._rows, self._lefts, self._head, self.spaceAfter = rows, lefts, head, after

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        """Past a page, the rest of the height makes no difference."""
        self.width, self.height = width, 0.0
        for row in (*self._head, *self._rows):
            self.height += row.height
            if self.height > 2000:
                break
        return self.width, self.height

    def split(self, width: float, height: float) -> list["Rows"]:
        left = height - sum(row.height for row in self._head)
        tops = enumerate(accumulate((row.height for row in self._rows), initial=0.0))
        count, top = next(((n, top) for n, top in tops if top + self._rows[n].height > left))
        above, below = list(self._rows[:count]), list(self._rows[count:])
        if halves := below[0].cut(left - top):
            above.append(halves[0])
            below[0] = halves[1]
        if not above:
            return []
        return [Rows(above, self._lefts, self._head), Rows(below, self._lefts, self._head, self.spaceAfter)]

    def draw(self) -> None:
        canvas, top, text, pen = self.canv, self.height, self.canv.beginText(), None
        canvas.setStrokeColor(RULE)
        canvas.setLineWidth(0.5)
        for row in (*self._head, *self._rows):
            bottom = top - row.height
            if row.fill:
                canvas.setFillColor(row.fill)
                canvas.rect(0, bottom, self.width, row.height + 0.3, stroke=0, fill=1)
            if row.is_ruled:
                canvas.line(0, bottom, self.width, bottom)
            for left, lines, kind in zip(self._lefts, row.cells, row.types, strict=True):
                if kind is not pen:
                    text.setFont(kind.font, kind.size, kind.leading)
                    text.setFillColor((pen := kind).colour)
                text.setTextOrigin(left, top - row.padding - 1.05 * kind.size)
                for line in lines:
                    text.textLine(line)
            top = bottom
        canvas.drawText(text)
