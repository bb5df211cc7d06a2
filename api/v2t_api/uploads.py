"""Multipart uploads, streamed straight into drafts of the store and hashed on the way.

FastAPI's own form handling reads the whole body, into /tmp, before the caller's access is checked.
Every form that has a part `file` takes a finished resumable upload in its place.
"""

import hashlib
import logging
from collections.abc import AsyncIterator, Mapping
from contextlib import ExitStack, asynccontextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO
from uuid import UUID

from fastapi import Request
from fastapi.concurrency import run_in_threadpool
from python_multipart.exceptions import FormParserError
from python_multipart.multipart import MultipartParser, parse_options_header
from sqlalchemy.exc import SQLAlchemyError

from v2t.files.service import Draft
from v2t.files.store import Store
from v2t.uploads import pieces
from v2t.uploads.service import consume
from v2t.uploads.tables import Upload
from v2t_api.bodies import limited
from v2t_api.calls import Call
from v2t_api.metadata import metadata_in
from v2t_models.errors import InputError

_MAX_NAME_LENGTH = 255

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Part:
    """One field of a form. Without `max_bytes`, only the limit on the whole upload applies."""

    description: str
    required: bool = False
    is_file: bool = True
    max_bytes: int | None = None

    @property
    def schema(self) -> dict[str, str]:
        kind = {"format": "binary"} if self.is_file else {"default": ""}
        return {"type": "string", "description": self.description, **kind}


Form = Mapping[str, Part]

_UPLOAD_ID = Part("A finished resumable upload, in place of `file`.", is_file=False, max_bytes=200)


def documented(form: Form) -> dict[str, Any]:
    """The form as a route's `openapi_extra`."""
    properties = {name: part.schema for name, part in _resumable(form).items()}
    required = [name for name, part in _resumable(form).items() if part.required]
    schema = {"type": "object", "properties": properties, "required": required}
    return {"requestBody": {"required": True, "content": {"multipart/form-data": {"schema": schema}}}}


@asynccontextmanager
async def received(request: Request, call: Call, form: Form) -> AsyncIterator[dict[str, Draft]]:
    """The form's parts by name. Those that are not kept are removed when the block ends."""
    request = limited(request, call.runtime.settings.max_upload_bytes)
    with ExitStack() as drafts:
        reader = _FormReader(_resumable(form), call.runtime.store, drafts)
        try:
            parser = reader.parser(request.headers.get("content-type"))
            async for chunk in request.stream():
                await run_in_threadpool(parser.write, chunk)
        except FormParserError:
            raise _invalid("The body is not well-formed multipart/form-data.") from None
        parts = reader.finish()
        call.content = {field: [part.name, part.sha256] for field, part in parts.items()}
        call.metadata = metadata_in(parts["metadata"].path.read_bytes()) if "metadata" in parts else None
        upload_id = _upload_id_in(parts) if "file" in form else None
        if upload_id is None:
            yield parts
            return
        upload, parts["file"] = await _resumed(call, upload_id, drafts)
        call.last_step = partial(consume, upload_id=upload_id)
        yield parts
    await clear_away(call, upload)


async def clear_away(call: Call, upload: Upload) -> None:
    """Remove an upload that has ended. The request has succeeded whether or not this does."""
    try:
        await run_in_threadpool(pieces.remove, call.runtime, upload)
    except (OSError, SQLAlchemyError) as error:
        log.warning("Upload %s is left for the sweeper: %s", upload.id, error)


def checked_filename(sent: bytes) -> str | None:
    filename = sent.decode(errors="replace")
    if len(filename) > _MAX_NAME_LENGTH or "\0" in filename:
        raise _invalid(f"A file's name has at most {_MAX_NAME_LENGTH} characters, and no NUL.")
    return filename or None


def _resumable(form: Form) -> Form:
    if "file" not in form:
        return form
    return {**form, "file": replace(form["file"], required=False), "upload_id": _UPLOAD_ID}


def _upload_id_in(parts: Mapping[str, Draft]) -> UUID | None:
    """Browsers send a field that was left blank as an empty, nameless part."""
    text = parts["upload_id"].path.read_text(errors="replace").strip() if "upload_id" in parts else ""
    file = parts.get("file")
    if not text:
        if file is None:
            raise _invalid("The part `file` is missing. Send it, or the `upload_id` of a resumable upload.")
        return None
    if file and (file.size_bytes or file.name):
        raise _invalid("Give `file` or `upload_id`, not both.")
    try:
        return UUID(text.rpartition("/")[2])
    except ValueError:
        raise _invalid("`upload_id` is an upload's `Location`, or the id at the end of it.") from None


async def _resumed(call: Call, upload_id: UUID, drafts: ExitStack) -> tuple[Upload, Draft]:
    await call.replay()
    try:
        upload, keys = await call.check(pieces.finished, upload_id)
        return upload, await run_in_threadpool(pieces.as_draft, call.runtime.store, upload, keys, drafts)
    except InputError:
        await call.replay()  # A twin of the request may have used the upload meanwhile.
        raise


def _invalid(detail: str) -> InputError:
    return InputError("invalid_request", detail)


class _PartWriter:
    def __init__(self, field: str, part: Part, filename: str | None, path: Path, stream: BinaryIO) -> None:
        self._field, self._part, self._filename = field, part, filename
        self._path, self._stream = path, stream
        self._hash = hashlib.sha256()

    def write(self, data: bytes) -> None:
        limit = self._part.max_bytes
        if limit and self._stream.tell() + len(data) > limit:
            raise _invalid(f"`{self._field}` is over the limit of {limit:,} bytes.")
        self._hash.update(data)
        self._stream.write(data)

    def finish(self) -> Draft:
        self._stream.flush()
        return Draft(self._path, self._hash.hexdigest(), self._stream.tell(), self._filename)


class _FormReader:
    """The callbacks of python-multipart's parser."""

    _writer: _PartWriter

    def __init__(self, form: Form, store: Store, drafts: ExitStack) -> None:
        self._form, self._store, self._drafts = form, store, drafts
        self._writers: dict[str, _PartWriter] = {}
        self._header, self._value = bytearray(), bytearray()
        self._disposition: dict[bytes, bytes] = {}
        self._complete = False

    def parser(self, content_type: str | None) -> MultipartParser:
        kind, options = parse_options_header(content_type)
        if kind != b"multipart/form-data" or not options.get(b"boundary"):
            raise _invalid("Send the file as the part `file` of a multipart/form-data body.")
        return MultipartParser(
            options[b"boundary"],
            {
                "on_part_begin": lambda: self._disposition.clear(),
                "on_header_field": lambda data, start, end: self._header.extend(data[start:end]),
                "on_header_value": lambda data, start, end: self._value.extend(data[start:end]),
                "on_header_end": self._end_header,
                "on_headers_finished": self._start_part,
                "on_part_data": lambda data, start, end: self._writer.write(data[start:end]),
                "on_end": self._end,
            },
        )

    def finish(self) -> dict[str, Draft]:
        if not self._complete:
            raise _invalid("The upload was cut short.")
        parts = {field: writer.finish() for field, writer in self._writers.items()}
        for field, part in self._form.items():
            if part.required and field not in parts:
                raise _invalid(f"The part `{field}` is missing.")
        return parts

    def _end_header(self) -> None:
        if self._header.lower() == b"content-disposition":
            _, self._disposition = parse_options_header(bytes(self._value))
        self._header.clear()
        self._value.clear()

    def _start_part(self) -> None:
        field = self._disposition.get(b"name", b"").decode(errors="replace")
        if field not in self._form or field in self._writers:
            raise _invalid(
                f"The part {field!r:.80} is not expected. Send once each: {', '.join(self._form)}."
            )
        filename = checked_filename(self._disposition.get(b"filename", b""))
        path = self._drafts.enter_context(self._store.draft())
        stream = self._drafts.enter_context(path.open("wb"))
        self._writer = _PartWriter(field, self._form[field], filename, path, stream)
        self._writers[field] = self._writer

    def _end(self) -> None:
        self._complete = True
