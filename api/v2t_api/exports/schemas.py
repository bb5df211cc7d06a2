from typing import Annotated
from uuid import UUID

from fastapi import Query
from pydantic import BaseModel, Field

from v2t.exports.findings import Examined
from v2t.exports.formats import Format
from v2t.exports.service import Json
from v2t.reviews.service import Opinions
from v2t.transcriptions.tables import Level
from v2t_api.comparisons.schemas import Comparison
from v2t_api.examinations import TimeRange
from v2t_api.reviews.schemas import Reading, Review
from v2t_api.searches.schemas import Search
from v2t_api.transcriptions.schemas import Transcription

_SCHEMAS: dict[str, type[BaseModel]] = {
    "transcription": Transcription,
    "search": Search,
    "comparison": Comparison,
}


class Export(TimeRange):
    format: Format = Format.JSON
    level: Level | None = Field(default=None, description="For `slf`. By default, `word`.")
    clip_id: UUID | None = Field(
        default=None, description="Which of a search's clips, for a format that has one time axis."
    )


Asked = Annotated[Export, Query()]


class _Opinions(BaseModel):
    reviews: list[Review]
    readings: list[Reading]


def shown(job: Examined, opinions: Opinions) -> Json:
    """What the job's `GET` gives, with the opinions beside it."""
    result = _SCHEMAS[job.kind].model_validate(job, from_attributes=True).model_dump(mode="json")
    return result | _Opinions.model_validate(opinions, from_attributes=True).model_dump(mode="json")
