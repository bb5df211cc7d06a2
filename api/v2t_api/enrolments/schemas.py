from collections.abc import Mapping
from datetime import datetime
from uuid import UUID

from pydantic import AliasPath, Field

from v2t.files.service import Draft
from v2t_api.clips.schemas import CLIP_FORM, Clip
from v2t_api.schemas import CaseRecord, File, Input
from v2t_api.uploads import Part
from v2t_models.errors import InputError
from v2t_models.language.text import MAX_CHARACTERS
from v2t_models.transcripts.formats import MAX_BYTES

ENROLMENT_FORM = CLIP_FORM | {
    "text": Part("What is said in the footage.", is_file=False, max_bytes=MAX_CHARACTERS),
    "transcript": Part("The same as a file, instead of `text`.", max_bytes=MAX_BYTES),
}


def what_was_said(parts: Mapping[str, Draft]) -> str | Draft:
    """The form's text or transcript. Browsers send a field that was left blank as an empty part."""
    given = [field for field in ("text", "transcript") if field in parts and parts[field].size_bytes]
    if len(given) != 1:
        raise InputError("invalid_request", "Give the words as `text` or as a `transcript` file, not both.")
    if given == ["transcript"]:
        return parts["transcript"]
    try:
        return parts["text"].path.read_bytes().decode()
    except UnicodeDecodeError:
        raise InputError("bad_text", "`text` is not UTF-8.") from None


class Correction(Input):
    text: str = Field(max_length=MAX_CHARACTERS, description="All that the subject says in the clip.")


class Enrolment(CaseRecord):
    subject_id: UUID
    clip: Clip
    transcript: File | None
    text: str
    words: list[str] = Field(description="The text as training takes it.")
    withdrawn_at: datetime | None
    supersedes_id: UUID | None = Field(description="The enrolment whose text this one corrects.")
    superseded_by_id: UUID | None = Field(default=None, validation_alias=AliasPath("correction", "id"))
