"""What people type, in options and in small files."""

import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from v2t_models.errors import InputError

MAX_BYTES = 2**20

_TIME = re.compile(r"(?:(?:(\d+):(?=[0-5]\d:))?(\d+):(?=[0-5]\d(?!\d)))?(\d+(?:\.\d*)?|\.\d+)s?", re.ASCII)
_EDGES = " \t,;|\"'"
_LIST_IN_A_LINE = re.compile(r"[;|\t]|(?<!\d),|,(?!\d{3}(?!\d))|^\(?\d+[.)]\s")
"""Separators, but not that of 1,000, and an item's number. Either would be searched for as one phrase."""


def seconds_in(text: str) -> float:
    found = _TIME.fullmatch(text.strip())
    if found is None:
        raise typer.BadParameter("Give seconds, such as 83.5, or a time into the clip, such as 1:23.5.")
    hours, minutes, seconds = (float(each or 0) for each in found.groups())
    return hours * 3600 + minutes * 60 + seconds


Time = Annotated[
    float | None, typer.Option(parser=seconds_in, metavar="TIME", help="Into the clip: 83.5 or 1:23.5.")
]
Pronounce = Annotated[
    list[str] | None,
    typer.Option(metavar="WORD=PHONES", help="ARPAbet, such as 'z=Z EH D'. Repeat it for more."),
]


def pronunciations_in(options: Iterable[str] | None) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for option in options or ():
        word, _, phones = map(str.strip, option.partition("="))
        if not (word and phones):
            raise InputError("bad_option", f"Write --pronounce as in 'z=Z EH D', not {option!r}.")
        found.setdefault(word, []).append(phones)
    return found


def text_of(path: Path) -> str:
    with path.open("rb") as stream:
        data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise InputError("bad_file", f"{path} is over the limit of {MAX_BYTES:,} bytes.")
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        raise InputError("bad_file", f"{path} is not plain text in UTF-8. Save it as that.") from None


def key_in(text: str, source: str) -> str:
    """No message quotes the text."""
    key = text.strip()
    if not key:
        remedy = "Set V2T_KEY, or name a file with --key-file. The operator makes one with `v2t keys create`."
        raise InputError("no_key", f"There is no key in {source}. {remedy}")
    if not re.fullmatch(r"[\w.~+/=-]+", key, re.ASCII):
        raise InputError("bad_key", f"{source} must hold the key alone, with no quotes or other text.")
    return key


def keywords_in(lines: Iterable[str]) -> list[str]:
    """One word or phrase in each. Blank lines and comments that start with `# ` are passed over."""
    keywords = [re.sub(r"^[-*•]\s+", "", line.strip()).strip(_EDGES) for line in lines]
    keywords = [each for each in keywords if each and not each.startswith("# ")]
    for keyword in keywords:
        if _LIST_IN_A_LINE.search(keyword):
            raise InputError(
                "bad_keyword",
                f"{keyword!r:.200} looks like a list or a numbered item. Give each keyword a line or a "
                "--keyword of its own, and write a phrase without commas.",
            )
    return list(dict.fromkeys(keywords))
