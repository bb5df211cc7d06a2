from pydantic import AliasPath, Field

from v2t.clips.tables import Purpose
from v2t.clips.timing import FASTEST, SLOWEST
from v2t_api.clock_times import ClipTiming
from v2t_api.exhibits import CLOCK_ERROR, CLOCK_FORM, FRAME_RATE, ORIGIN_FORM, RECORDER_START
from v2t_api.metadata import Labelled, NewLabelled
from v2t_api.schemas import CaseRecord, Input
from v2t_api.uploads import Part

CLIP_FORM = {
    "file": Part("The video. It is judged by its content, not by its name.", required=True),
    **ORIGIN_FORM,
    **CLOCK_FORM,
}


class NewRate(NewLabelled, Input):
    frame_rate: float | None = Field(ge=SLOWEST, le=FASTEST, description=f"{FRAME_RATE} Null undoes that.")


class Clip(Labelled, CaseRecord):
    purpose: Purpose
    filename: str | None = Field(validation_alias=AliasPath("file", "name"))
    sha256: str = Field(validation_alias=AliasPath("file", "sha256"))
    size_bytes: int = Field(validation_alias=AliasPath("file", "size_bytes"))
    codec: str
    width: int
    height: int
    duration: float | None = Field(description="Seconds, where the file states them.")
    frame_rate: float | None = Field(description="Frames a second, where the file states it.")
    frame_rate_override: float | None = Field(description=FRAME_RATE)
    timing: ClipTiming
    exhibit_reference: str | None
    source: str | None
    recorder_start: str | None = Field(description=RECORDER_START)
    clock_error_seconds: float | None = Field(description=CLOCK_ERROR)
    expected_sha256: str | None = Field(description="The hash that the uploader gave, and the file matched.")
    archive_sha256: str | None = Field(description="The hash of the zip that the file came in.")
