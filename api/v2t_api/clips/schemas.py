from pydantic import AliasPath, Field

from v2t.clips.tables import Purpose
from v2t_api.schemas import CaseRecord
from v2t_api.uploads import Part

CLIP_FORM = {"file": Part("The video. It is judged by its content, not by its name.", required=True)}


class Clip(CaseRecord):
    purpose: Purpose
    filename: str | None = Field(validation_alias=AliasPath("file", "name"))
    sha256: str = Field(validation_alias=AliasPath("file", "sha256"))
    size_bytes: int = Field(validation_alias=AliasPath("file", "size_bytes"))
    codec: str
    width: int
    height: int
    duration: float | None = Field(description="Seconds, where the file states them.")
    frame_rate: float | None
