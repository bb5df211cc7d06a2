"""Typed text to the words that were spoken.

No sound checks these words, so whatever could have been said in more than one way, or not said at all, is
refused. An enrolment's text is read by `transcripts`, which allows for both.
"""

import re
import unicodedata
from collections.abc import Sequence

from anyascii import anyascii

from v2t_models.errors import InputError
from v2t_models.language.numerals import cardinal

MAX_CHARACTERS = 1_000_000

_SYMBOLS = {"&": "and", "%": "percent"}

_APOSTROPHES = "\u2018\u2019\u201a\u201b\u02bc\u00b4`"
_BREAKS = "\u2014\u201e\u2026\u00bf\u00a1\u2022"  # long dash, low quote, ellipsis, inverted marks, bullet
_DOS_END_OF_FILE = "\x1a"
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")
_LETTER = r"[^\W\d_]"
_WORD = re.compile(rf"{_LETTER}+(?:'{_LETTER}+)*")
_SENTENCE_END = re.compile(r"(?<=\w\w)[.!?]+\s")
_SPELLABLE = re.compile(r"(?<![\w'.,:/-])[1-9][0-9]?(?!\w|['.,:/-]\d|'\w)|[&%]")

_AS_SPOKEN = "Write it in words, as it was spoken."
_UNCLEAR_FORMS = (
    (
        re.compile(r"[\[({<][^\])}>]{0,40}[\])}>]?"),
        "is in brackets, so it may be a note and not speech. Remove the note, or only the brackets if the "
        "words were spoken. Leave out footage whose words are not known.",
    ),
    (
        re.compile(r"^\s*[A-Z][\w.'-]{0,30}(?: [A-Z0-9][\w.'-]{0,30}){0,2}:"),
        "looks like a speaker's name or a heading. Give only the subject's own words; if these were spoken, "
        "remove the colon.",
    ),
    (
        re.compile(r"^\s*\d+[.)](?=\s+\S)"),
        "looks like a line number. Remove it, or write it in words if it was spoken.",
    ),
    (re.compile(r"\b[a-z]{2,40}\.[a-z]{2,40}"), f"may be an address or lack a space. {_AS_SPOKEN}"),
)


def words_of(text: str) -> tuple[str, ...]:
    """The bare lower-case words of `text`. Raises `no_words`, `unclear_text` or `text_too_long`."""
    check_length(len(text))
    lines = lines_of(text)
    words: list[str] = []
    for number, line in enumerate(lines, 1):
        try:
            words += _words_of_line(line)
        except InputError as error:
            raise InputError(error.code, f"Line {number}: {error}") if len(lines) > 1 else error from None
    if not words:
        raise InputError("no_words", "The text holds no words. Give the words that were spoken.")
    return tuple(words)


def check_length(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise InputError("text_too_long", f"The text is over {MAX_CHARACTERS:,} characters. Split it up.")


def sentences_of(text: str) -> tuple[tuple[str, ...], ...]:
    """The words of `text`, cut at line ends and full stops, but not after an initial."""
    words_of(text)  # Raises for any fault, with its line.
    pieces = (piece for line in lines_of(text) for piece in _SENTENCE_END.split(line))
    return tuple(tuple(words) for piece in pieces if (words := _words_in(plain_line(piece))))


def lines_of(text: str) -> list[str]:
    """The lines, whatever ends them, without invisible characters such as byte-order marks."""
    text = _TERMINAL_COLOUR.sub("", text)
    invisible = (mark for mark in set(text) if unicodedata.category(mark) == "Cf" or mark == _DOS_END_OF_FILE)
    return text.translate(dict.fromkeys(map(ord, invisible))).splitlines()


def plain_line(line: str) -> str:
    """Latin letters without their accents, and typographic punctuation as it is on a keyboard."""
    if line.isascii():
        return line.replace("`", "'")
    return line.translate({ord(character): _plain(character) for character in set(line)})


def some_of(names: Sequence[str], most: int = 20) -> str:
    """The first few of `names`, quoted for a message."""
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(repr(name[:80]) for name in names[:most]) + more


def _words_of_line(line: str) -> list[str]:
    line = plain_line(line)
    for form, problem in _UNCLEAR_FORMS:
        if found := form.search(line):
            raise InputError("unclear_text", f"{found[0].strip()!r} {problem}")
    return _words_in(line)


def _words_in(line: str) -> list[str]:
    return [word for token in line.split() for word in _words_of_token(token)]


def _words_of_token(token: str) -> list[str]:
    spelled = _SPELLABLE.sub(lambda found: f" {_SYMBOLS.get(found[0]) or cardinal(int(found[0]))} ", token)
    if not all(mark.isalpha() or mark in " '\".,;:!?-" for mark in spelled):
        raise InputError(
            "unclear_text", f"{token[:40]!r} holds a numeral or symbol with no one sure reading. {_AS_SPOKEN}"
        )
    return _WORD.findall(spelled.lower())


def _plain(character: str) -> str:
    kind = unicodedata.category(character)
    if character in _APOSTROPHES:
        return "'"
    if kind[0] in "LM":
        bare = "".join(filter(str.isalpha, unicodedata.normalize("NFKD", character)))
        if bare.isascii():
            return bare
        return anyascii(character) if unicodedata.name(character, "").startswith("LATIN") else character
    if kind in ("Pi", "Pf") or character in _BREAKS:
        return " "
    return "-" if kind == "Pd" else character
