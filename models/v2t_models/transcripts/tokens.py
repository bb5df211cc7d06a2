"""Written speech to tokens. What has no sure reading gets several, or is marked as unknown speech."""

import re
from collections.abc import Callable, Iterator

from v2t_models.language import numerals
from v2t_models.language.lexicon import looked_up
from v2t_models.language.numerals import Readings
from v2t_models.language.script import UNKNOWN_SPEECH, Token
from v2t_models.language.spoken_forms import MAX_FORMS, keyboard_text, pieces_of
from v2t_models.transcripts.stamps import BRACKETED

Pieces = list[Readings]
"""The readings of each item in turn. An item with none is unknown speech."""

_SILENT_NOTE = re.compile(
    r"(?i)(?:(?:a|long|short|brief|\d+|seconds?|secs?|s) ){0,3}(?:pauses?|silence)"
    r"(?:[ ,:-]{1,3}(?:\d+ ?)?(?:seconds?|secs?|s)?){0,2}"
    r"|no (?:audible |verbal )?(?:reply|answer|response)|nods(?: head)?|nodding|shakes head|shrugs|sic|music"
    r"|(?:background )?noise|(?:door|phone) (?:opens|closes|slams|rings)|\.|\d*\.\d+"
)
"""Any other note, such as a laugh or a cough, may move the lips."""
_UNITS = {
    "p": ["p", "pence"],
    "k": ["k", "thousand", "grand"],
    "kg": ["kilos", "kilograms"],
    "km": ["kilometers", "k"],
    "cm": ["centimeters"],
    "mm": ["millimeters", "mil"],
    "ft": ["feet", "foot"],
    "mph": ["miles an hour", "miles per hour"],
    "hrs": ["hours"],
    "mins": ["minutes"],
}
_SHORT_FORMS = {"etc": ["et cetera"], "e.g": ["for example", "e g"], "i.e": ["i e", "that is"]}
_MONTH = "|".join(month.title() for month in numerals.MONTHS)
_DAY = r"(3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?"
_NOTE = (
    r"\[[^\[\]]{0,300}\]|\(\([^()]{0,300}\)\)|\((?!0\d{2,4}\) ?\d)[^()]{0,300}\)"
    r"|\{[^{}]{0,300}\}|<[^<>]{0,300}>"
)
_UNREAD_SIGN = re.compile(r"[\u2588\u2100-\u2121\u3380-\u33df\u00a7\u00b1\u00d7\u00f7\ufffd]")
"""Blacked-out text, and signs for words that `keyboard_text` would drop, such as degrees Celsius."""
_CUT = re.compile(r"(?<=[^\W\d_])(?:\u2014|--)(?=[\s\"\u201d]|$)")
_DOUBTED = r"(?<![\w'])[\w']{1,40} ?[(\[]\?[)\]]"
_UNKNOWN = (
    r"[\[({<][A-Za-z]{1,40}",  # a note that is never closed
    r"(?<![\w*])\w{0,20}\*[\w*]*(?: \w{1,20}\*)?|\?{3,}(?<!\w\?\?\?)|_{2,}",  # "f***", "*laughs*", "???"
    r"\b(?i:x{2,}|inaudible|unintelligible|crosstalk)\b",
    r"\b(?i:uh-?huh|uh-uh|mm?-?hmm?|u+h+|u+h?m+|e+r+m+|er|er{3,}|h+m+|m{2,}|a+h+)\b(?!')",  # fillers
    r"(?<![\w'])[A-Za-z']{1,40}-(?![\w-])",  # broken off: "wa-"
    r"\b(?P<stutter>[A-Za-z]{1,2})-(?=(?i:(?P=stutter))(?:[a-z]|-(?i:(?P=stutter))))",  # "w-went"
    r"(?<![\w])\w{0,40}[^\W\x00-\x7f]\w*|\w{41,}|\d(?:[ ,()-]{0,2}\d){40,}",  # other alphabets; too long
    r"https?://\S+|www\.\S+",
    r"(?<=\w)/(?=[A-Za-z])|(?<=[A-Za-z])/(?=\d)",  # "slash", "or", or nothing
    r"(?<![\w.,:/-])(?:\d+(?:[/.:]\d+){2,}|(?!1/[234]\b|2/3\b|3/4\b)\d+/\d+)",
)


def tokens_of(text: str) -> tuple[Token, ...]:
    tokens: list[Token] = []
    for readings in _pieces(keyboard_text(_CUT.sub("-", _UNREAD_SIGN.sub("__", text)))):
        token = tuple(dict.fromkeys(tuple(reading.split()) for reading in readings))[:MAX_FORMS]
        if token or tokens[-1:] != [UNKNOWN_SPEECH]:
            tokens.append(token)
    return tuple(tokens)


def _pieces(plain: str) -> Iterator[Readings]:
    position = 0
    for found in _SPECIAL.finditer(plain):
        yield from _ordinary(plain[position : found.start()])
        pattern, read = _READERS[found.lastgroup or ""]
        yield from read(*(pattern.match(plain, found.start()) or found).groups(""))
        position = found.end()
    yield from _ordinary(plain[position:])


def _ordinary(plain: str) -> Pieces:
    return pieces_of(plain, lambda word: bool(looked_up(word)))


def _note(note: str) -> Pieces:
    """Also NIST's notation for alternatives: `{ one / other }`."""
    if note.startswith("{") and "/" in note:
        ways = [[] if "@" in way else list(_pieces(way)) for way in note[1:-1].split("/")]
        is_known = all(way and all(way) for way in ways)
        return [[" ".join(readings[0] for readings in way) for way in ways] if is_known else []]
    is_silent = _SILENT_NOTE.fullmatch(note.strip("[](){}<> ").rstrip(".") or ".") and "..." not in note
    return [] if is_silent else [[]]


def _numeric_date(first: str, second: str, year: str) -> Pieces:
    """Day first or month first, as far as the numbers allow."""
    orders = [(int(day), int(month)) for day, month in ((first, second), (second, first))]
    days = [numerals.day_of_month(day, month) for day, month in orders if 1 <= day <= 31 and 1 <= month <= 12]
    as_numbers = f"{numerals.cardinal(int(first))} {numerals.cardinal(int(second))}"
    named = [reading for alike in zip(*days, strict=True) for reading in alike]
    return [[*named[: MAX_FORMS - 1], as_numbers], numerals.whole_number(year)] if days else [[]]


def _named_date(day: str, month: str) -> Readings:
    return numerals.day_of_month(int(day), numerals.MONTHS.index(month.lower()) + 1)


def _range(first: str, last: str) -> Pieces:
    return [
        [f"{numerals.cardinal(int(first))}{link}{numerals.cardinal(int(last))}" for link in (" to ", " ")]
    ]


_SPECIALS: tuple[tuple[str, Callable[..., Pieces]], ...] = (
    (rf"{BRACKETED}|\b\d\d:\d\d:\d\d\b(?:\.\d+)?", lambda: []),
    (_DOUBTED, lambda: [[]]),
    (f"({_NOTE})", _note),
    (r"\b(\d\d?)[/.-](\d\d?)[/.-](\d{4}|\d\d)\b(?![/.-]\d)", _numeric_date),
    (r"\b(\d{4})-(\d\d)-(\d\d)\b", lambda year, month, day: _numeric_date(day, month, year)),
    (rf"\b{_DAY} ({_MONTH})\b", lambda day, month: [_named_date(day, month)]),
    (
        rf"\b({_MONTH}) {_DAY}\b(?![:.]\d)",
        lambda month, day: [
            sorted(_named_date(day, month), key=lambda said: not said.startswith(month.lower()))
        ],
    ),
    (r"(?<![\w.,:/-])([1-9]\d?)-([1-9]\d?)(?![\w/-]|[.,:]\d)", _range),
    (r"(?<=\d) ?([AaPp])\.?[Mm]\b", lambda half: [[f"{half.lower()} m"]]),
    (
        rf"(?<![{''.join(numerals.CURRENCIES)}\d,.])(\d{{1,9}})(k|p)\b",
        lambda count, unit: [*_ordinary(count), _UNITS[unit]],
    ),
    (rf"(?<=\d) ?({'|'.join(unit for unit in _UNITS if len(unit) > 1)})\b", lambda unit: [_UNITS[unit]]),
    (r"\b(etc|e\.g|i\.e)\b", lambda short: [_SHORT_FORMS[short]]),
    ("|".join(_UNKNOWN), lambda *_: [[]]),
)
"""What `spoken_forms` does not read, and how its groups are read. The first pattern that matches is taken."""
_READERS = {f"form{at}": (re.compile(pattern), read) for at, (pattern, read) in enumerate(_SPECIALS)}
_SPECIAL = re.compile("|".join(f"(?P<{name}>{pattern.pattern})" for name, (pattern, _) in _READERS.items()))
