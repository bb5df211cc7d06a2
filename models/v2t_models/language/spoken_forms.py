"""A typed keyword to the word sequences that it may be spoken as.

`text` refuses what has several readings. A search can try each, and so can a transcript's alignment.
"""

import re
import unicodedata
from collections.abc import Callable, Sequence

from anyascii import anyascii

from v2t_models.errors import InputError
from v2t_models.language import numerals
from v2t_models.language.numerals import Readings
from v2t_models.language.text import lines_of, plain_line

MAX_FORMS = 8
MAX_CHARACTERS = 200
MAX_WORDS = 12
"""As typed. A numeral is one word, however many it takes to say."""
MAX_SPOKEN_WORDS = 30

_ABBREVIATIONS = {
    "dr": ["doctor", "drive"],
    "st": ["saint", "street"],
    "mr": ["mister"],
    "rd": ["road"],
    "ave": ["avenue", "ave"],
    "mt": ["mount"],
    "sgt": ["sergeant"],
    "ltd": ["limited"],
    "vs": ["versus"],
}
_SYMBOLS = {"&": "and", "%": "percent", "@": "at", "+": "plus", "=": "equals", "°": "degrees"}
_SYMBOLS |= {sign: names[1] for sign, names in numerals.CURRENCIES.items()}
_SIGNS = {"#": "number", "-": "minus", ".": "dot"}

_WHOLE = r"(?:[1-9]\d{0,2}(?:,\d{3})+(?!\d)|\d+)"
_SCALE = r"(?:k|m|bn| ?(?:thousand|million|billion))\b"
_FRACTION = rf"(?<![\d/])(?:{'|'.join(numerals.FRACTIONS)})(?![\d/])"
_PIECES: tuple[tuple[str, Callable[..., Readings]], ...] = (
    (
        rf"([{''.join(numerals.CURRENCIES)}]) ?({_WHOLE}(?:\.\d+)?)({_SCALE})?",
        lambda sign, amount, scale: numerals.money(sign, amount, scale.strip()),
    ),
    (r"((?:(?<=\+)\d|0|\d{3}[) -]+(?=\d{3}))(?:[ ()-]{0,2}\d){4,})", numerals.digit_by_digit),
    (r"([01]?\d|2[0-3]):([0-5]\d)(?!\d)", lambda hour, minute: numerals.clock_time(int(hour), int(minute))),
    (rf"({_FRACTION})", lambda part: [numerals.FRACTIONS[part]]),
    (
        rf"(\d+) +({_FRACTION})",
        lambda whole, part: [
            f"{number} and {numerals.FRACTIONS[part]}" for number in numerals.quantity(whole)
        ],
    ),
    (rf"({_WHOLE}|(?<![\w.]))\.(\d+)", numerals.decimal),
    (rf"({_WHOLE})(?:st|nd|rd|th)\b", numerals.ordinal),
    (r"(\d+)'?s\b", lambda digits: [numerals.plural(said) for said in numerals.whole_number(digits)[:1]]),
    (r"(?<=[a-z])(\d+)", lambda digits: numerals.whole_number(digits) + numerals.digit_by_digit(digits)),
    (rf"({_WHOLE})", numerals.whole_number),
    (rf"([{''.join(_SYMBOLS)}])", lambda symbol: [_SYMBOLS[symbol]]),
    (r"(#(?=\d)|(?<!\S)-(?=\d)|(?<=\w)\.(?=(?:com|org|net|co|uk|gov)\b))", lambda sign: [_SIGNS[sign]]),
)
"""What is not a word, and how its groups are read. The first pattern that matches is taken."""
_ANY_PIECE = re.compile("|".join(pattern for pattern, _ in _PIECES))
_WORD = re.compile(r"[A-Za-z]+(?:'[A-Za-z]+)*")
_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")
_CAPITALS = re.compile(r"([A-Z]{2,})('?s|'S)?")


def spoken_forms(text: str, is_known: Callable[[str], bool] = lambda _: True) -> tuple[tuple[str, ...], ...]:
    """Up to `MAX_FORMS` sequences of bare lower-case words, likeliest first. Raises `bad_keyword`.

    A word in capitals that is not known may be initials, so it is also spelled out.
    """
    plain = _checked(text)
    forms = [form for form in _likeliest(pieces_of(plain, is_known)) if len(form) <= MAX_SPOKEN_WORDS]
    if not forms:
        raise bad_keyword(text, f"takes over {MAX_SPOKEN_WORDS} words to say. Use a part of it")
    return tuple(forms)


def bad_keyword(text: str, problem: str) -> InputError:
    return InputError("bad_keyword", f"The keyword {text[:60]!r} {problem}.")


def keyboard_text(text: str) -> str:
    """One line in ASCII, apart from symbols that are spoken and letters of other alphabets."""
    line = plain_line(" ".join(lines_of(text)))
    return line.translate({ord(character): _keyboard(character) for character in set(line)}).replace(
        ".'", "'"
    )


def pieces_of(plain: str, is_known: Callable[[str], bool]) -> list[Readings]:
    """The readings of each word, numeral and symbol of some `keyboard_text`."""
    pieces, position, lower = [], 0, plain.lower()
    while position < len(plain):
        if word := _WORD.match(plain, position):
            readings, position = _word(word[0], is_known), word.end()
        else:
            readings, position = _sign_at(lower, position)
        if readings:
            pieces.append(list(dict.fromkeys(readings)))
    return pieces


def _checked(text: str) -> str:
    if len(text) > MAX_CHARACTERS:
        raise bad_keyword(text, f"is over {MAX_CHARACTERS} characters. Use a part of it")
    if _UNSTORABLE.search(text):
        raise bad_keyword(text, "holds a null or broken character. Type it again")
    plain = keyboard_text(text)
    if any(mark.isalpha() and not mark.isascii() for mark in plain):
        raise bad_keyword(text, "is not in the Latin alphabet. Spell it as it sounds in English")
    typed_words = sum(any(map(str.isalnum, token)) for token in plain.split())
    if not typed_words:
        raise bad_keyword(text, "holds no letters or digits. Write the words that would be spoken")
    if typed_words > MAX_WORDS:
        raise bad_keyword(text, f"is over {MAX_WORDS} words. Split it into shorter phrases")
    return plain


def _keyboard(character: str) -> str:
    """Wide and other variant characters as the usual ones. Emoji and other silent signs as spaces."""
    kind, usual = unicodedata.category(character), unicodedata.normalize("NFKC", character)
    if kind[0] == "M" or "\u02b0" <= character <= "\u02ff":  # Loose accents, and marks such as the okina.
        return ""
    if kind[0] == "L":
        return character
    if kind[0] == "N":
        return f" {anyascii(character)} " if kind == "No" else anyascii(character)
    if character == "\u2212":
        return "-"
    return usual if usual in _SYMBOLS or (len(usual) == 1 and usual.isascii() and kind != "So") else " "


def _sign_at(lower: str, position: int) -> tuple[Readings, int]:
    """The readings of what starts at `position`, and where it ends. Punctuation has none."""
    for pattern, read in _PIECES if _ANY_PIECE.match(lower, position) else ():
        if found := re.compile(pattern).match(lower, position):
            return read(*found.groups("")), found.end()
    return [], position + 1


def _word(typed: str, is_known: Callable[[str], bool]) -> Readings:
    word = typed.lower()
    if word in _ABBREVIATIONS:
        return _ABBREVIATIONS[word]
    if (capitals := _CAPITALS.fullmatch(typed)) and not is_known(word):
        return [word, " ".join(capitals[1].lower()) + ("'s" if capitals[2] else "")]
    return [word]


def _likeliest(pieces: Sequence[Readings]) -> list[tuple[str, ...]]:
    """One reading of each piece in turn: the choices whose ranks add up to least."""
    forms: list[tuple[int, tuple[str, ...]]] = [(0, ())]
    for readings in pieces:
        longer = [
            (cost + rank, (*words, *reading.split()))
            for cost, words in forms
            for rank, reading in enumerate(readings)
        ]
        forms = sorted(longer, key=lambda form: form[0])[:MAX_FORMS]
    return list(dict.fromkeys(words for _, words in forms))
