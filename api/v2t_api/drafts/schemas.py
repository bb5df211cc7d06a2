from uuid import UUID

from pydantic import Field

from v2t_api.schemas import Job
from v2t_models.drafting.segments import Segment

_WARNING = (
    "This is a machine's draft. It can mishear, leave out and invent words, and it has no speaker labels, so "
    "every line counts as the subject's. Listen to the recording, correct each line and label who says it. "
    "Nothing is learned from it until you confirm it."
)


class Draft(Job):
    enrolment_id: UUID
    warning: str = _WARNING
    text: str | None = Field(description="WebVTT, to correct and then confirm.")
    segments: list[Segment] = Field(description="Their times are rough, and `confidence` is not calibrated.")
    model: str | None = Field(description="The Whisper model that made it.")
    model_sha256: str | None = Field(description="The hash of its weights.")
