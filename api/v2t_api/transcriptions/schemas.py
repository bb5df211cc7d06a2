from typing import Annotated, Literal
from uuid import UUID

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from v2t.transcriptions.tables import Level
from v2t_api.schemas import STORABLE, Cause, Input, Job, Pronunciations
from v2t_models.language import jsgf
from v2t_models.results import Alternative, Arc, Gap, Node

Grammar = Annotated[str, StringConstraints(max_length=jsgf.MAX_CHARACTERS), STORABLE]


class NewTranscription(Input):
    model_config = ConfigDict(json_schema_extra={"examples": [{"clip_id": "", "model_id": ""}]})

    clip_id: UUID
    model_id: UUID
    face_id: UUID | None = Field(default=None, description="Needed when several faces are in view at once.")
    grammar: Grammar | None = Field(
        default=None, description="JSGF text. Without it, a bigram of the enrolment's words is used."
    )
    pronunciations: Pronunciations | None = None


class Word(BaseModel):
    word: str
    start: float
    end: float
    confidence: float
    alternatives: list[Alternative]


class TranscriptionSummary(Job):
    clip_id: UUID
    model_id: UUID
    face_id: UUID | None
    outcome: Literal["read", "unreadable"] | None
    reason: Cause | None = Field(description="Why the clip is unreadable.")
    text: str | None = Field(description="The bare lower-case words.")
    duration: float | None
    expected_word_error_rate: float | None = Field(description="0 to 1, or null where nothing validates it.")


class Transcription(TranscriptionSummary):
    words: list[Word]
    gaps: list[Gap]
    grammar: str | None
    pronunciations: dict[str, list[str]]


class Lattice(BaseModel):
    level: Level
    nodes: list[Node]
    arcs: list[Arc]
