from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from v2t_api.schemas import STORABLE, Input, Pronunciations
from v2t_models.language.keywords import MAX_KEYWORDS, KeywordWord
from v2t_models.language.spoken_forms import MAX_CHARACTERS
from v2t_models.spotting.spottability import Spottability

Typed = Annotated[str, StringConstraints(max_length=MAX_CHARACTERS), STORABLE]
"""A word or phrase. It is not trimmed, because results give it back exactly as it was typed."""

Keywords = Annotated[
    list[Typed], Field(min_length=1, max_length=MAX_KEYWORDS, description="Words or phrases.")
]

Forms = Annotated[
    list[list[KeywordWord]], Field(description="Each way that it may be spoken, as words with their phones.")
]


class KeywordsToCheck(Input):
    model_config = ConfigDict(json_schema_extra={"examples": [{"keywords": ["pat", "Gate 9"]}]})

    keywords: Keywords
    pronunciations: Pronunciations | None = None


class KeywordDetail(BaseModel):
    keyword: str = Field(validation_alias="text")
    forms: Forms
    spottability: Spottability | None = Field(default=None, description="Null in a search with no result.")
