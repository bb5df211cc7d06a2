"""The usual ways to say a numeral, likeliest first. Number words come from Unicode's CLDR rules."""

import re
from functools import cache, lru_cache
from itertools import groupby

from unicode_rbnf import RbnfEngine

Readings = list[str]
"""Each is lower-case words with spaces between. There may be repeats."""

CURRENCIES = {
    "£": ("pound", "pounds", "penny", "pence"),
    "$": ("dollar", "dollars", "cent", "cents"),
    "€": ("euro", "euros", "cent", "cents"),
    "¥": ("yen", "yen", "sen", "sen"),
    "₹": ("rupee", "rupees", "paisa", "paise"),
}
FRACTIONS = {
    "1/2": "a half",
    "1/3": "a third",
    "2/3": "two thirds",
    "1/4": "a quarter",
    "3/4": "three quarters",
}
MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_SCALES = {"k": "thousand", "m": "million", "bn": "billion"}
_MOST_DIGITS = 12
"""Longer numbers are said only digit by digit."""
_TELEPHONE_DIGITS = 7


def cardinal(number: int) -> str:
    return _spelled(number, "numbering")


def whole_number(written: str) -> Readings:
    """As a quantity, a year or a code. Commas mark a quantity."""
    digits = written.replace(",", "")
    if digits.startswith("0"):
        return digit_by_digit(digits)
    if "," in written or len(digits) <= 2 or digits.endswith("000"):
        return quantity(digits)
    if len(digits) >= _TELEPHONE_DIGITS:
        return digit_by_digit(digits)
    if digits.endswith("00"):
        return quantity(digits)
    is_year = 1100 < int(digits) < 2000 or 2010 <= int(digits) < 2100
    year = _in_pairs(digits) if is_year else []
    return [*year, *quantity(digits)[:2], *_in_pairs(digits), *digit_by_digit(digits), *quantity(digits)]


def quantity(written: str) -> Readings:
    """British ("one hundred and one"), American, and "a hundred and one"."""
    digits = written.replace(",", "")
    if len(digits) > _MOST_DIGITS:
        return digit_by_digit(digits)
    number = int(digits)
    british = _spelled(number, "numbering-verbose")
    hundreds = _in_pairs(digits) if number % 100 == 0 and number % 1000 else []
    return [british, cardinal(number), re.sub("^one ", "a ", british), *hundreds]


def digit_by_digit(written: str) -> Readings:
    names = " ".join(cardinal(int(digit)) for digit in written if digit.isdigit())
    grouped = " ".join(_run_of(name, len(list(run))) for name, run in groupby(names.split()))
    return [names, names.replace("zero", "oh"), grouped.replace("zero", "oh"), grouped]


def ordinal(written: str) -> Readings:
    digits = written.replace(",", "")
    if len(digits) > _MOST_DIGITS:
        return digit_by_digit(digits)
    return [_spelled(int(digits), rules) for rules in ("ordinal-verbose", "ordinal")]


def decimal(whole: str, fraction: str) -> Readings:
    """Two places may also be a price or a time: "ten thirty"."""
    places = digit_by_digit(fraction)[:2]
    if not whole.strip("0"):
        return [f"{zero}point {after}" for after in places for zero in ("", "zero ", "nought ", "oh ")]
    points = [f"{before} point {after}" for before in quantity(whole)[:2] for after in places]
    return points + (_in_pairs(whole + fraction) if len(fraction) == 2 and fraction != "00" else [])


def clock_time(hour: int, minute: int) -> Readings:
    on_dial, next_on_dial = cardinal(hour % 12 or 12), cardinal(hour % 12 + 1)
    if minute == 0:
        named = {0: ["midnight"], 12: ["noon", "midday"]}.get(hour, [])
        return [f"{on_dial} o'clock", on_dial, *named, *([f"{cardinal(hour)} hundred"] if hour > 12 else [])]
    readings = [f"{hours} {_last_pair(minute)}" for hours in (cardinal(hour or 12), on_dial)]
    if minute % 5 == 0:
        gap = min(minute, 60 - minute)
        span = {15: "quarter", 30: "half"}.get(gap, cardinal(gap))
        readings.append(f"{span} past {on_dial}" if minute <= 30 else f"{span} to {next_on_dial}")
    return readings


def day_of_month(day: int, month: int) -> Readings:
    nth, name = _spelled(day, "ordinal"), MONTHS[month - 1]
    day_first = [f"{nth} of {name}", f"the {nth} of {name}"]
    return [*day_first, f"{name} {nth}", f"{name} the {nth}", f"{nth} {name}", f"{cardinal(day)} {name}"]


def money(sign: str, amount: str, scale: str = "") -> Readings:
    """`scale` is what may follow the amount: "k", "million"."""
    unit, units, coin, coins = CURRENCIES[sign]
    whole, _, fraction = amount.replace(",", "").partition(".")
    if scale or len(fraction) not in (0, 2):
        numbers = decimal(whole, fraction) if fraction else quantity(whole)
        return [f"{number} {_SCALES.get(scale, scale)} {units}" for number in numbers]
    large = [f"{number} {unit if number == 'one' else units}" for number in quantity(whole)]
    if not fraction.strip("0"):
        return large
    small = cardinal(int(fraction))
    change = f"{small} {coin if small == 'one' else coins}"
    if not whole.strip("0"):
        return [change]
    return [f"{large[0]} {small}", *_in_pairs(whole + fraction), f"{large[0]} and {change}"]


def plural(reading: str) -> str:
    """For decades and banknotes: "nineteen eighties", "tens"."""
    return re.sub("y$", "ie", re.sub("x$", "xe", reading)) + "s"


def _in_pairs(digits: str) -> Readings:
    """Three or four digits as years and room numbers are said: "one oh one", "nineteen eighty four"."""
    if len(digits) not in (3, 4) or not digits.isdigit():
        return []
    first, last = divmod(int(digits), 100)
    return [f"{cardinal(first)} {_last_pair(last)}"]


def _run_of(digit: str, length: int) -> str:
    if length == 3:
        return f"triple {digit}"
    return " ".join([f"double {digit}"] * (length // 2) + [digit] * (length % 2))


def _last_pair(number: int) -> str:
    if number == 0:
        return "hundred"
    return f"oh {cardinal(number)}" if number < 10 else cardinal(number)


@lru_cache(maxsize=4096)
def _spelled(number: int, rules: str) -> str:
    text = _english().format_number(number, ruleset_names=[f"spellout-{rules}"]).text
    return " ".join(re.findall("[a-z]+", text))


@cache
def _english() -> RbnfEngine:
    return RbnfEngine.for_language("en")
