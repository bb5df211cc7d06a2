"""How sure the machine is, in words and marks. No figure is ever rounded in the machine's favour."""

from decimal import ROUND_CEILING, ROUND_DOWN, Context, Decimal
from enum import StrEnum

SURE_FROM, DOUBTFUL_FROM = 0.9, 0.5


class Band(StrEnum):
    SURE = "sure"
    DOUBTFUL = "doubtful"
    VERY_DOUBTFUL = "very doubtful"


_QUERIES = {Band.SURE: "", Band.DOUBTFUL: "?", Band.VERY_DOUBTFUL: "??"}


def band_of(confidence: float) -> Band:
    if confidence >= SURE_FROM:
        return Band.SURE
    return Band.DOUBTFUL if confidence >= DOUBTFUL_FROM else Band.VERY_DOUBTFUL


def fraction(confidence: float) -> Decimal:
    """To four places, rounded down, and never 1."""
    return min(Decimal(str(confidence)).quantize(Decimal("0.0001"), ROUND_DOWN), Decimal("0.9999"))


def percent(confidence: float) -> str:
    return "<1%" if 0 < confidence < 0.01 else f"{int(fraction(confidence) * 100)}%"


def error_percent(rate: float) -> str:
    return f"{(Decimal(str(rate)) * 100).to_integral_value(ROUND_CEILING):f}%"


def ratio(likelihood_ratio: float) -> str:
    """To two figures, rounded down."""
    return f"{Context(prec=2, rounding=ROUND_DOWN).normalize(Decimal(str(likelihood_ratio))):,f}"


def flagged(text: str, confidence: float, remark: str = "") -> str:
    """Such as `[blue? 72%]`. Plain characters, as no colour or style survives every player."""
    return f"[{text}{_QUERIES[band_of(confidence)]} {percent(confidence)}{remark}]"


def marked(word: str, confidence: float) -> str:
    """Bare only if it is sure."""
    return word if band_of(confidence) is Band.SURE else flagged(word, confidence)


LEGEND = (
    f"Confidence is the estimated chance that a word is right. At {percent(SURE_FROM)} and over a word is "
    f"called sure, and it can still be wrong. {flagged('word', 0.72)} is doubtful: under "
    f"{percent(SURE_FROM)}. {flagged('word', 0.31)} is very doubtful: under {percent(DOUBTFUL_FROM)}, so "
    "more likely wrong than right."
)
