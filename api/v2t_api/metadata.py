"""The caller's own data about a record. It is stored, echoed and filtered by, and never interpreted."""

import json
from codecs import BOM_UTF8
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, Field, TypeAdapter, ValidationError

from v2t_models.errors import InputError

MAX_BYTES = 8192
DESCRIPTION = f"Any JSON object of up to {MAX_BYTES:,} bytes, such as your own ids. It is given back as sent."
_MAX_DEPTH = 16


def _storable(metadata: dict[str, Any]) -> dict[str, Any]:
    _check(metadata, _MAX_DEPTH)
    text = json.dumps(metadata, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    if len(text.encode()) > MAX_BYTES:
        raise ValueError(f"it is over the limit of {MAX_BYTES:,} bytes")
    return metadata


def _check(value: object, depth: int) -> None:
    if depth < 0:
        raise ValueError(f"it is nested more than {_MAX_DEPTH} deep")
    if isinstance(value, str) and "\0" in value:
        raise ValueError("text cannot hold a NUL character")
    if isinstance(value, dict | list):
        for each in [*value, *value.values()] if isinstance(value, dict) else value:
            _check(each, depth - 1)


Metadata = Annotated[dict[str, Any], AfterValidator(_storable)]
_FROM_FORM: TypeAdapter[dict[str, Any] | None] = TypeAdapter(Metadata | None)


def metadata_in(field: bytes) -> dict[str, Any] | None:
    """Of a form's field, which may be blank."""
    try:
        return _FROM_FORM.validate_json(field.removeprefix(BOM_UTF8).strip() or b"null")
    except ValidationError as error:
        detail = f"`metadata` must be a JSON object. {error.errors()[0]['msg']}."
        raise InputError("invalid_request", detail) from None


class NewLabelled(BaseModel):
    """The guard hands `metadata` to the transaction, which puts it on what the request makes."""

    metadata: Metadata | None = Field(default=None, description=DESCRIPTION)


class Labelled(BaseModel):
    metadata: dict[str, Any] = Field(validation_alias="caller_metadata", description="The caller's own.")
