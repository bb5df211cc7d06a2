"""The fields of an upload that say where its file came from."""

from collections.abc import Mapping

from v2t.clips.clock import read_error, read_start
from v2t.clips.footage import Exhibit
from v2t.clips.timing import read_rate
from v2t.files.hashes import read_sha256
from v2t.files.service import Draft
from v2t_api import metadata
from v2t_api.uploads import Part
from v2t_models.errors import InputError

RECORDER_START = (
    "What the recorder's clock showed at the first frame, in ISO 8601: `2027-03-14T21:05:09+01:00`. "
    "With no offset, clock times have none either: no zone is assumed."
)
CLOCK_ERROR = (
    "How many seconds the recorder's clock was ahead of the true time: positive if fast, negative if slow."
)
FRAME_RATE = (
    "The true frames a second, for a file that states none or a wrong one. It replaces the file's clock."
)

_MAX_BYTES = 8192
_MAX_CHARACTERS = {"source": 2000, "expected_sha256": 2000}
_USUAL_MAX_CHARACTERS = 200


def text_fields(**descriptions: str) -> dict[str, Part]:
    return {field: Part(text, is_file=False, max_bytes=_MAX_BYTES) for field, text in descriptions.items()}


ORIGIN_FORM = text_fields(
    exhibit_reference="The exhibit's label, such as `JS/4`.",
    source="Where the footage came from: the place, the camera, who supplied it.",
    expected_sha256="The SHA-256 that `file` should have. If it has another, the upload is refused.",
) | {"metadata": Part(metadata.DESCRIPTION, is_file=False, max_bytes=8 * metadata.MAX_BYTES)}
CLOCK_FORM = text_fields(
    recorder_start=RECORDER_START, clock_error_seconds=CLOCK_ERROR, frame_rate=FRAME_RATE
)


def exhibit_in(parts: Mapping[str, Draft]) -> Exhibit:
    start, error = text_in(parts, "recorder_start"), text_in(parts, "clock_error_seconds")
    sha256, rate = text_in(parts, "expected_sha256"), text_in(parts, "frame_rate")
    return Exhibit(
        exhibit_reference=text_in(parts, "exhibit_reference"),
        source=text_in(parts, "source"),
        recorder_start=read_start(start) if start else None,
        clock_error_seconds=read_error(error) if error else None,
        frame_rate_override=read_rate(rate) if rate else None,
        expected_sha256=read_sha256(sha256) if sha256 else None,
    )


def text_in(parts: Mapping[str, Draft], field: str) -> str | None:
    """None for a field that is missing, or blank as browsers send it."""
    try:
        text = parts[field].path.read_bytes().decode("utf-8-sig").strip() if field in parts else ""
    except UnicodeDecodeError:
        raise InputError("invalid_request", f"`{field}` is not UTF-8.") from None
    limit = _MAX_CHARACTERS.get(field, _USUAL_MAX_CHARACTERS)
    if len(text) > limit or "\0" in text:
        raise InputError("invalid_request", f"`{field}` has at most {limit:,} characters, and no NUL.")
    return text or None
