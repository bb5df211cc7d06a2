"""The parts of a report. Their text is plain: nothing in it is ever taken for markup."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Text:
    text: str
    style: Literal["title", "heading", "subheading", "body", "small"] = "body"


@dataclass(frozen=True)
class Notice:
    """What must not be missed."""

    title: str
    paragraphs: Sequence[str]


@dataclass(frozen=True)
class Table:
    columns: dict[str, float]
    """Each one's heading, and its share of the width."""
    rows: Sequence[Sequence[str]]
    """A newline in a cell is the report's own."""
    is_headed: bool = True
    is_prominent: bool = False
    """Whether the second of two columns is the matter itself, to be set as large as prose."""


@dataclass(frozen=True)
class Still:
    jpegs: Sequence[bytes]
    """Side by side."""
    caption: str


Block = Text | Notice | Table | Still


def heading(text: str) -> Text:
    return Text(text, "heading")


def facts(values: Mapping[str, str | None]) -> Table:
    """Names beside their values. Those with none are left out."""
    return Table({"Name": 1, "Value": 3.1}, [(name, value) for name, value in values.items() if value], False)
