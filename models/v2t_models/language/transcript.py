"""An uploaded transcript file to its text. The format is judged by content, never by name."""

import re

from v2t_models.errors import InputError
from v2t_models.language.text import lines_of

MAX_BYTES = 1_000_000

_REMEDY = "Save only the subject's spoken words as plain text in UTF-8."
_OTHER_FORMATS = {
    "subtitles (SRT or WebVTT)": r"\AWEBVTT|\d *--> *\d",
    "a Praat TextGrid": r'\AFile type = "ooTextFile',
    "CTM": r"^\S+ \S+ \d+\.\d+ \d+\.\d+ \S",
    "rich text (RTF)": r"\A\{\\rtf",
    "XML or HTML": r"\A<(?:\?xml|!DOCTYPE|html)",
    "a PDF": r"\A%PDF-",
    "UTF-16 text, a Word document or another binary file": r"\x00",
}
_TIMED_WORD = re.compile(r"\d+ (?P<end>\d+) (?P<word>\S+)")
_PAUSES = ("sil", "sp")


def read_transcript(data: bytes) -> str:
    """The text of a plain-text or GRID `.align` file, for `words_of`. Raises `bad_transcript`."""
    if len(data) > MAX_BYTES:
        raise InputError("bad_transcript", f"The transcript is over {MAX_BYTES:,} bytes. Split it up.")
    lines = [" ".join(line.split()) for line in lines_of(_decoded(data))]
    text = "\n".join(lines)
    for name, mark in _OTHER_FORMATS.items():
        if re.search(mark, text.lstrip(), re.MULTILINE):
            raise InputError("bad_transcript", f"The transcript looks like {name}: it is not read. {_REMEDY}")
    return _aligned_words(lines) if any(map(_is_timed, lines)) else text


def _decoded(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(
            "bad_transcript",
            f"The transcript is not UTF-8: it is in another encoding, or a document such as Word. {_REMEDY}",
        ) from None


def _is_timed(line: str) -> bool:
    """Times are in 1/25000 s, so small numbers ("1 2 three") are speech."""
    found = _TIMED_WORD.fullmatch(line)
    return found is not None and len(found["end"]) > 2


def _aligned_words(lines: list[str]) -> str:
    words = []
    for number, line in enumerate(lines, 1):
        if found := _TIMED_WORD.fullmatch(line):
            words.append(found["word"])
        elif line:
            raise InputError(
                "bad_transcript",
                f"Line {number}: {line[:40]!r} is not 'start end word', as other lines of this alignment "
                "are. Correct or remove it.",
            )
    return " ".join(word for word in words if word.lower() not in _PAUSES)
