from collections.abc import Sequence
from dataclasses import asdict
from typing import Any
from uuid import UUID

from pydantic import TypeAdapter

from v2t.cases.access import readable
from v2t.models.sheet import sheet_of
from v2t.models.tables import Model
from v2t.models.use import laid_over
from v2t.paging import Page
from v2t.transaction import Transaction
from v2t.users.service import Caller
from v2t_models.language.keywords import Keyword, keywords_of
from v2t_models.language.lexicon import Pronunciations
from v2t_models.spotting.spottability import spottability
from v2t_models.validation.sheet import Sheet

Details = list[dict[str, Any]]
"""Keywords as they are stored and shown: each one's fields, and its `spottability` once that is known."""

_KEYWORDS = TypeAdapter(tuple[Keyword, ...])


def check_keywords(
    tx: Transaction, caller: Caller, model_id: UUID, texts: Sequence[str], pronunciations: Pronunciations
) -> Page[dict[str, Any]]:
    model = readable(tx, caller, Model, model_id)
    sheet = sheet_of(model)
    return Page(rated(keywords_of(texts, laid_over(model, pronunciations)), sheet), None)


def details_of(keywords: Sequence[Keyword]) -> Details:
    return [asdict(keyword) for keyword in keywords]


def rated(keywords: Sequence[Keyword], sheet: Sheet) -> Details:
    return [asdict(keyword) | {"spottability": asdict(spottability(keyword, sheet))} for keyword in keywords]


def keywords_in(details: Details) -> tuple[Keyword, ...]:
    """As they were resolved for the request, so that the job uses the pronunciations that the caller saw."""
    return _KEYWORDS.validate_python(details)
