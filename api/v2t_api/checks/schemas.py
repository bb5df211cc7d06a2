from typing import Any
from uuid import UUID

from pydantic import AliasPath, ConfigDict, Field

from v2t_api.metadata import NewLabelled
from v2t_api.schemas import Input, Job, Pronunciations
from v2t_models.checking.results import Amount, Discrepancy, RecordingCheck, UnknownWord
from v2t_models.results import LeftOut


def _finding(name: str, description: str) -> Any:
    return Field(default=None, validation_alias=AliasPath("findings", name), description=description)


class NewCheck(NewLabelled, Input):
    model_config = ConfigDict(json_schema_extra={"examples": [{}]})

    pronunciations: Pronunciations | None = None


class CheckSummary(Job):
    subject_id: UUID
    can_train: bool | None = Field(description="Whether some footage is usable, and no word stops training.")
    unconfirmed_drafts: list[UUID] = Field(description="Enrolments that were not checked.")


class Check(CheckSummary):
    """The findings are null until the job succeeds. Each `name` is an enrolment's id."""

    pronunciations: dict[str, list[str]]
    total: Amount | None = _finding("total", "What was enrolled.")
    usable: Amount | None = _finding("usable", "What training would learn from. It can be too high.")
    recordings: list[RecordingCheck] | None = _finding("recordings", "The same for each enrolment.")
    left_out: list[LeftOut] | None = _finding("left_out", "What training would not use, and why.")
    unknown_words: list[UnknownWord] | None = _finding("unknown_words", "Those that the dictionary lacks.")
    scarce_visemes: list[str] | None = _finding("scarce_visemes", "Lip shapes that lack examples.")
    other_people: list[Discrepancy] | None = _finding("other_people", "Footage that may show somebody else.")
    advice: list[str] | None = _finding("advice", "What to do, most pressing first.")
