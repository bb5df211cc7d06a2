"""Which reader a transcript needs. The format is judged by content, never by name."""

import json
import re

from v2t_models.errors import InputError
from v2t_models.language.text import check_length, lines_of
from v2t_models.transcripts import ctm, elan, grid_align, subtitles, textgrid
from v2t_models.transcripts.record import RESAVE, Record, bad_transcript, written_out
from v2t_models.transcripts.typed import typed_record
from v2t_models.transcripts.word import word_text

MAX_BYTES = 50_000_000
MAX_LINES = 2_000_000

_LINE_ENDS = "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"
_NOT_READ = {
    rb"\xd0\xcf\x11\xe0": f"an old Word document (.doc), or has a password. {RESAVE} Use no password.",
    rb"\{\\rtf": f"rich text (RTF). {RESAVE}",
    rb"PK.{28}mimetype": f"an OpenDocument file (ODT). {RESAVE}",
    rb"%PDF-": "a PDF. Send the document that it was made from, or copy its text into a plain text file.",
    rb"ooBinaryFile": "a binary Praat file. In Praat, choose Save as text file.",
}
_MARKUP = re.compile(r'\s*(?:<(?:\?xml|!DOCTYPE|html)|(?:\[\s*)?\{\s*")', re.IGNORECASE)
_READERS = (
    (textgrid.is_textgrid, textgrid.textgrid_record),
    (subtitles.is_webvtt, subtitles.webvtt_record),
    (subtitles.is_srt, subtitles.srt_record),
    (ctm.is_ctm, ctm.ctm_record),
    (grid_align.is_alignment, grid_align.alignment_record),
)


def record_of(source: bytes | str) -> tuple[str, Record]:
    """The transcript as plain text, and as passages."""
    text = source if isinstance(source, str) else _text_in(source)
    if "\0" in text:
        raise InputError("bad_text", "The transcript holds a NUL character, so it is not text.")
    if sum(map(text.count, _LINE_ENDS)) - text.count("\r\n") > MAX_LINES:
        raise bad_transcript(f"The transcript is over {MAX_LINES:,} lines. Split it up.")
    if record := _exported(text.replace("\xa0", " ")):
        return written_out(record), record
    check_length(len(text))
    return text, typed_record(lines_of(text))


def check_size(size_bytes: int) -> None:
    if size_bytes > MAX_BYTES:
        raise bad_transcript(
            f"The transcript is over {MAX_BYTES:,} bytes. Remove its pictures, or split it up."
        )


def _text_in(data: bytes) -> str:
    check_size(len(data))
    for mark, problem in _NOT_READ.items():
        if re.match(mark, data, re.DOTALL):
            raise bad_transcript(f"The transcript is not read, because it is {problem}")
    if data.startswith(b"PK\3\4"):
        return word_text(data)
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        raise bad_transcript(f"The transcript is not text in UTF-8, UTF-16 or UTF-32. {RESAVE}") from None


def _exported(text: str) -> Record | None:
    """The record, if a program wrote the text."""
    if elan.is_elan(text):
        return elan.elan_record(text)
    if _MARKUP.match(text):
        raise bad_transcript(f"The transcript is not read, because it is HTML, XML or JSON. {RESAVE}")
    lines = [line.strip() for line in lines_of(text)]
    return next((read(lines) for is_format, read in _READERS if is_format(lines)), None)
