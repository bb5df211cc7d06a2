"""An enrolment's words and choices, as a request brings them."""

from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from typing import Any

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError

from v2t.enrolments.choices import Changes
from v2t.enrolments.takes import Said
from v2t.files.service import Draft
from v2t_api.bodies import MAX_JSON_BYTES, limited
from v2t_api.calls import Call
from v2t_api.clips.schemas import CLIP_FORM
from v2t_api.enrolments.schemas import SPEAKER, TEXT, Correction
from v2t_api.exhibits import text_fields, text_in
from v2t_api.uploads import Part, documented, received
from v2t_models.errors import InputError
from v2t_models.language.text import MAX_CHARACTERS
from v2t_models.transcripts.formats import MAX_BYTES

SPEAKER_FORM = text_fields(speaker=SPEAKER)
_RANGE_FORM = text_fields(
    start="Seconds. Only the footage from then on is used.", end="Seconds. Only that up to then is used."
)
_FACE_FORM = text_fields(face_id="The subject's, from the survey of the enrolment's clip.")
_WORDS_FORM = {
    "text": Part(TEXT, is_file=False, max_bytes=MAX_CHARACTERS),
    "transcript": Part("The same as a file, instead of `text`.", max_bytes=MAX_BYTES),
}
ENROLMENT_FORM = {**CLIP_FORM, **_WORDS_FORM, **SPEAKER_FORM, **_RANGE_FORM}
_CORRECTION_FORM = {**_WORDS_FORM, **SPEAKER_FORM, **_RANGE_FORM, **_FACE_FORM}


def what_was_said(parts: Mapping[str, Draft]) -> Said | None:
    """The form's text or transcript. Browsers send a field that was left blank as an empty, nameless part."""
    text, file = parts.get("text"), parts.get("transcript")
    if not text or not text.size_bytes:
        return file if file and (file.size_bytes or file.name) else None
    if file and file.size_bytes:
        raise InputError("invalid_request", "Give the words as `text` or as a `transcript` file, not both.")
    try:
        return text.path.read_bytes().decode()
    except UnicodeDecodeError:
        raise InputError("bad_text", "`text` is not UTF-8.") from None


def changes_in(parts: Mapping[str, Draft]) -> Changes:
    fields = (*SPEAKER_FORM, *_RANGE_FORM, *_FACE_FORM)
    given = {field: text for field in fields if (text := text_in(parts, field))}
    with _as_faults_of_body():
        return Correction.model_validate(given).changes


@asynccontextmanager
async def received_correction(request: Request, call: Call) -> AsyncIterator[tuple[Said | None, Changes]]:
    """From JSON, or from a form, which can carry a file."""
    if request.headers.get("content-type", "").lower().startswith("multipart/"):
        async with received(request, call, _CORRECTION_FORM) as parts:
            yield what_was_said(parts), changes_in(parts)
    else:
        with _as_faults_of_body():
            body = Correction.model_validate_json(await limited(request, MAX_JSON_BYTES).body() or b"{}")
        call.content = body.model_dump(mode="json", exclude_unset=True)
        yield body.text if "text" in body.model_fields_set else None, body.changes


def documented_correction(**json_schema: Any) -> dict[str, Any]:
    """Both kinds of body, as a route's `openapi_extra`."""
    as_json = {"application/json": {"schema": Correction.model_json_schema() | json_schema}}
    body = documented(_CORRECTION_FORM)["requestBody"]
    return {"requestBody": body | {"content": as_json | body["content"]}}


@contextmanager
def _as_faults_of_body() -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        faults = [fault | {"loc": ("body", *fault["loc"])} for fault in error.errors()]
        raise RequestValidationError(faults) from None
