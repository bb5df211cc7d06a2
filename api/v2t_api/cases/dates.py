"""A retention date as callers write it. Only ISO 8601 says which number is the month."""

import re
from datetime import date, datetime
from typing import Annotated

from pydantic import BeforeValidator, Field

from v2t.database import now

_DAY = re.compile(r"\d{4}-\d\d-\d\d")


def _day_in(sent: object) -> date:
    """Of a moment, the day as it is written."""
    if not isinstance(sent, str) or not _DAY.match(text := sent.strip()):
        raise ValueError("write the date as YYYY-MM-DD, so that the day and the month cannot be confused")
    if _DAY.fullmatch(text):
        return date.fromisoformat(text)
    moment = datetime.fromisoformat(text)
    if moment.tzinfo is None:
        raise ValueError("a time needs its offset from UTC. Add that, or give only the date")
    if moment < now():
        raise ValueError("that time has passed")
    return moment.date()


LastDay = Annotated[
    Annotated[date, BeforeValidator(_day_in)] | None,
    Field(description="The last day for which the case is to be kept, or null for no limit."),
]
