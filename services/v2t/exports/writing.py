"""Users' text, times and counts, as every format writes them."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from uuid import UUID

_UNSEEN = re.compile(
    "[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)
"""Controls, the marks that reorder what follows them, and what XML cannot hold."""


def code_point(character: str) -> str:
    return f"U+{ord(character):04X}"


def one_line(text: str) -> str:
    """Breaks become spaces, and each character that would act unseen is named."""
    return _UNSEEN.sub(lambda found: f"[{code_point(found[0])}]", " ".join(text.split()))


def milliseconds(seconds: float) -> int:
    return round(seconds * 1000)


def timecode(seconds: float) -> str:
    """Such as `00:01:02.345`."""
    minutes, rest = divmod(milliseconds(seconds), 60_000)
    return f"{minutes // 60:02}:{minutes % 60:02}:{rest / 1000:06.3f}"


def elapsed(seconds: float) -> str:
    """Such as `1:02.345`, with hours only if there are any."""
    return re.sub(r"^(00:)?0?", "", timecode(seconds))


def stretch(start: float, end: float) -> str:
    return f"{elapsed(start)} to {elapsed(end)}"


def moment(at: datetime) -> str:
    return f"{at.astimezone(UTC):%Y-%m-%d %H:%M:%S} UTC"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 'es' if noun.endswith('ch') else 's'}"


def short_id(record_id: UUID) -> str:
    return record_id.hex[:8]


def faces_named(face_ids: Sequence[UUID]) -> str:
    return ", ".join(map(short_id, face_ids[:3])) + f" and {len(face_ids) - 3} more" * (len(face_ids) > 3)


def quoted(text: str) -> str:
    return f"“{text}”"


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]}… ({counted(len(text) - most, 'more character')})"
