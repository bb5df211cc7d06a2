from typing import Annotated, Literal, Self

from pydantic import AliasPath, BaseModel, ConfigDict, Field, StringConstraints, model_validator

from v2t.transcriptions.tables import Level
from v2t_api.clock_times import ClipClock, ClipTiming, Gap, Span, on_clock
from v2t_api.examinations import AskedTarget, Examination, MaybeEnrolled, NewExamination, NewTarget
from v2t_api.provenance import Traced
from v2t_api.schemas import STORABLE, Name
from v2t_models.language import jsgf
from v2t_models.language.open_language import MAX_HINTED_WORDS
from v2t_models.results import Alternative, Arc, Basis, Conditions, NBest, Node, Passage, Refusal

LongText = Annotated[str, StringConstraints(max_length=jsgf.MAX_CHARACTERS), STORABLE]


class NewTranscription(NewExamination, NewTarget):
    model_config = ConfigDict(json_schema_extra={"examples": [{"clip_id": "", "model_id": ""}]})

    grammar: LongText | None = Field(
        default=None, description="JSGF text. Without it, general English is mixed with the enrolment's text."
    )
    vocabulary: Annotated[list[Name], Field(max_length=MAX_HINTED_WORDS)] | None = Field(
        default=None, description="Words and phrases that may have been said. Others can still be read."
    )
    language_text: LongText | None = Field(default=None, description="Text like what may have been said.")


class Word(Span):
    word: str
    confidence: float
    alternatives: list[Alternative]


class TranscriptionSummary(MaybeEnrolled, AskedTarget, Examination):
    outcome: Literal["read", "unreadable"] | None
    reason: Refusal | None = Field(description="Why the clip is unreadable.")
    text: str | None = Field(description="The bare lower-case words.")
    duration: float | None = Field(description="Seconds that were covered.")
    expected_word_error_rate: float | None = Field(description="0 to 1, or null where nothing validates it.")
    basis: Basis | None = Field(description="What the error rate and the confidences rest on.")
    conditions: Conditions | None = Field(description="How well the camera shows the mouth.")


class Transcription(Traced, TranscriptionSummary):
    words: list[Word]
    gaps: list[Gap]
    n_best: list[NBest]
    passages: list[Passage]
    grammar: str | None
    vocabulary: list[str] | None
    language_text: str | None
    language_weights: dict[str, float] | None = Field(
        description="Each source's share of the language model. Null under a grammar."
    )
    pronunciations: dict[str, list[str]]
    clock: ClipClock = Field(validation_alias=AliasPath("clip", "clock"))
    timing: ClipTiming = Field(validation_alias=AliasPath("clip", "timing"))

    @model_validator(mode="after")
    def _add_clock_times(self) -> Self:
        for word in self.words:
            word.set_clock_times(self.clock)
        self.gaps = [on_clock(gap, self.clock) for gap in self.gaps]
        return self


class Lattice(BaseModel):
    level: Level
    nodes: list[Node]
    arcs: list[Arc]
