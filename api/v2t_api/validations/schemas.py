from typing import Annotated
from uuid import UUID

from pydantic import ConfigDict, Field, StringConstraints

from v2t.validations.service import MAX_CLIPS
from v2t_api.examinations import ChosenFace, OfFace
from v2t_api.metadata import NewLabelled
from v2t_api.provenance import Sealed, Traced
from v2t_api.schemas import STORABLE, File, Input, Job, Name, Pronunciations
from v2t_models.validation.sheet import Row


class NewValidationClip(ChosenFace):
    clip_id: UUID
    text: Annotated[str, StringConstraints(max_length=10_000), STORABLE] = Field(
        description="Exactly what the subject says in the clip."
    )


class NewValidation(NewLabelled, Input):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"camera": "Till 2", "clips": [{"clip_id": "", "text": "set blue"}]}]}
    )

    camera: Name = Field(description="A label for the camera that filmed the clips.")
    clips: list[NewValidationClip] = Field(min_length=1, max_length=MAX_CLIPS)
    pronunciations: Pronunciations | None = None


class ValidationClip(OfFace):
    text: str
    words: list[str]


class ValidationSummary(Sealed, Job):
    model_id: UUID
    camera: str
    file: File | None


class Validation(Traced, ValidationSummary):
    row: Row | None = Field(description="What was measured, as a row of the validation sheet.")
    clips: list[ValidationClip]
    pronunciations: dict[str, list[str]]
