"""What a result says of how it was made."""

from typing import Any
from uuid import UUID

from pydantic import BaseModel, Field, computed_field


class HashedFile(BaseModel):
    id: UUID
    sha256: str | None


class HashedClip(HashedFile):
    frame_rate_override: float | None


class HashedModel(HashedFile):
    enrolment_sha256: str = Field(description="One hash for the `enrolments` in the model's own provenance.")


class HashedEnrolment(BaseModel):
    id: UUID
    video_sha256: str
    words_sha256: str


class Provenance(BaseModel):
    clips: list[HashedClip]
    model: HashedModel
    validation: HashedFile | None
    faces_sha256: str | None = Field(description="Of the chosen faces' tracks, if any were chosen.")
    enrolments: list[HashedEnrolment] | None = Field(default=None, description="Only a model lists them.")
    key_frames_sha256: str | None = Field(default=None, description="Of a model's key frames, if it has any.")
    settings: dict[str, Any]
    software_version: str
    scored_by: list[str] = Field(description="The releases that made the model's kept scores of these clips.")
    seal_version: int
    result_sha256: str


class Sealed(BaseModel):
    result_sha256: str | None = Field(description="Of all that the job found. The audit log has it too.")

    @computed_field(description="False with no result, and for one from a release before seals.")  # type: ignore[prop-decorator]
    @property
    def sealed(self) -> bool:
        return self.result_sha256 is not None


class Traced(BaseModel):
    provenance: Provenance | None = Field(description="What the result was made from, if it is sealed.")
