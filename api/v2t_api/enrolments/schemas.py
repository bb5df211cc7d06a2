from datetime import datetime
from typing import Annotated
from uuid import UUID

from pydantic import AliasPath, ConfigDict, Field, StringConstraints

from v2t.enrolments.choices import Changes
from v2t.enrolments.tables import EXCERPT_CHARACTERS, Standing
from v2t_api.clips.schemas import Clip
from v2t_api.examinations import AskedTarget, ChosenFace, TimeRange
from v2t_api.metadata import Labelled
from v2t_api.schemas import STORABLE, CaseRecord, File
from v2t_models.language.text import MAX_CHARACTERS

TEXT = "All that is said in the footage."
SPEAKER = "The subject's label in the transcript, if it has several."

Text = Annotated[str, Field(max_length=MAX_CHARACTERS, description=TEXT)]
Label = Annotated[str, StringConstraints(strip_whitespace=True, max_length=200), STORABLE]


class Correction(TimeRange, ChosenFace):
    """What is left out stays as it was, and null clears a choice."""

    model_config = ConfigDict(json_schema_extra={"examples": [{"speaker": "Mr Smith", "start": 30}]})

    text: Text = ""
    speaker: Label | None = Field(default=None, description=SPEAKER)

    @property
    def changes(self) -> Changes:
        given, changes = self.model_fields_set, Changes()
        if "speaker" in given:
            changes["asked_speaker"] = self.speaker or None
        if given & {"face_id", "face_ids"}:
            changes["face_ids"] = self.faces
        if "start" in given:
            changes["start"] = self.start
        if "end" in given:
            changes["end"] = self.end
        return changes


class EnrolmentSummary(Labelled, AskedTarget, CaseRecord):
    subject_id: UUID
    status: Standing = Field(description="Only one that is `ready` is trained on.")
    clip: Clip
    transcript: File | None
    excerpt: str = Field(description=f"The first {EXCERPT_CHARACTERS} characters of `text`.")
    word_count: int = Field(description="Of the subject's words.")
    speaker: str | None = Field(
        description="The label taken for the subject's. Null if all speech is theirs."
    )
    from_draft: bool = Field(description="Whether its words began as a machine's draft.")
    draft_changed: bool | None = Field(description="Whether other words or labels than those were confirmed.")
    confirmed_by: UUID | None
    confirmed_at: datetime | None
    withdrawn_at: datetime | None
    supersedes_id: UUID | None = Field(description="The enrolment that this one corrects.")
    superseded_by_id: UUID | None = Field(default=None, validation_alias=AliasPath("correction", "id"))


class Enrolment(EnrolmentSummary):
    text: str = Field(description="The whole transcript as plain text.")
    sent_text: str | None = Field(description="The `text` as it was sent, with any times of subtitles.")
    words: list[str] = Field(description="The subject's, each in its likeliest reading.")
    speakers: list[str] = Field(description="Every label in the transcript.")
    ignored: list[str] = Field(description="Titles, page numbers and the like, not taken as speech.")
