"""Multipart uploads, streamed straight into drafts of the store and hashed on the way.

FastAPI's own form handling reads the whole body, into /tmp, before the caller's access is checked.
"""

import hashlib
from collections.abc import AsyncIterator, Mapping
from contextlib import ExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

from fastapi import Request
from fastapi.concurrency import run_in_threadpool
from python_multipart.exceptions import FormParserError
from python_multipart.multipart import MultipartParser, parse_options_header

from v2t.files.service import Draft
from v2t.files.store import Store
from v2t_api.bodies import limited
from v2t_api.calls import Call
from v2t_api.metadata import metadata_in
from v2t_models.errors import InputError

_MAX_NAME_LENGTH = 255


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


def documented(form: Form) -> dict[str, Any]:
    """The form as a route's `openapi_extra`."""
    properties = {name: part.schema for name, part in form.items()}
    required = [name for name, part in form.items() if part.required]
    schema = {"type": "object", "properties": properties, "required": required}
    return {"requestBody": {"required": True, "content": {"multipart/form-data": {"schema": schema}}}}


@asynccontextmanager
async def received(request: Request, call: Call, form: Form) -> AsyncIterator[dict[str, Draft]]:
    """The form's parts by name. Those that are not kept are removed when the block ends."""
    request = limited(request, call.runtime.settings.max_upload_bytes)
    with ExitStack() as drafts:
        reader = _FormReader(form, call.runtime.store, drafts)
        try:
            parser = reader.parser(request.headers.get("content-type"))
            async for chunk in request.stream():
                await run_in_threadpool(parser.write, chunk)
        except FormParserError:
            raise _invalid("The body is not well-formed multipart/form-data.") from None
        parts = reader.finish()
        call.content = {field: [part.name, part.sha256] for field, part in parts.items()}
        call.metadata = metadata_in(parts["metadata"].path.read_bytes()) if "metadata" in parts else None
        yield parts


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
        field = self._parameter(b"name")
        if field not in self._form or field in self._writers:
            raise _invalid(
                f"The part {field!r:.80} is not expected. Send once each: {', '.join(self._form)}."
            )
        filename = self._parameter(b"filename")
        if len(filename) > _MAX_NAME_LENGTH or "\0" in filename:
            raise _invalid(f"A file's name has at most {_MAX_NAME_LENGTH} characters, and no NUL.")
        path = self._drafts.enter_context(self._store.draft())
        stream = self._drafts.enter_context(path.open("wb"))
        self._writer = _PartWriter(field, self._form[field], filename or None, path, stream)
        self._writers[field] = self._writer

    def _parameter(self, name: bytes) -> str:
        return self._disposition.get(name, b"").decode(errors="replace")

    def _end(self) -> None:
        self._complete = True
