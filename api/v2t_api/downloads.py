"""A stored file as a response. It is streamed from the store, so no copy is made or waited for."""

import logging
import re
from contextlib import closing
from itertools import chain

from fastapi import HTTPException, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse, StreamingResponse
from starlette.datastructures import Headers
from starlette.types import Receive, Scope, Send

from v2t.errors import ConflictError
from v2t.files.checked import checked_chunks
from v2t.files.tables import File
from v2t_api.calls import Call
from v2t_api.erasure.races import unless_erased

_ONE_RANGE = re.compile(r"bytes=(?:(?P<first>\d{1,18})-(?P<last>\d{0,18})|-(?P<count>\d{1,18}))")

log = logging.getLogger(__name__)


class Download(Response):
    """It honours one `Range`. With a `filename`, a browser saves it rather than showing it."""

    def __init__(self, call: Call, file: File, media_type: str, filename: str | None = None) -> None:
        headers = {"ETag": f'"{file.sha256}"', "X-Content-Type-Options": "nosniff"}
        super().__init__(headers=FileResponse("", 200, headers, media_type, filename=filename).headers)
        self._call, self._file = call, file

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        asked = self._asked(Headers(scope=scope))
        span = asked or range(self._file.size_bytes)
        self.headers["Content-Length"] = str(len(span))
        if asked:
            self.headers["Content-Range"] = f"bytes {span.start}-{span.stop - 1}/{self._file.size_bytes}"
        with closing(checked_chunks(self._call.runtime.store, self._file, span)) as chunks:
            async with unless_erased(self._call, self._file):
                first = await run_in_threadpool(next, chunks, b"")
            response = StreamingResponse(chain([first], chunks), 206 if asked else 200, self.headers)
            try:
                await response(scope, receive, send)
            except ConflictError as error:  # Too late for a status, so the reply is left short of its length.
                log.error("The download of file %s was broken off with %s.", self._file.id, error.code)

    def _asked(self, request: Headers) -> range | None:
        """None for the whole file, which RFC 9110 allows in answer to any range."""
        found, whole = _ONE_RANGE.fullmatch(request.get("Range", "")), range(self._file.size_bytes)
        if not found or request.get("If-Range") not in (None, self.headers["ETag"]):
            return None
        if found["count"]:
            span = whole[max(len(whole) - int(found["count"]), 0) :]
        else:
            span = whole[int(found["first"]) : int(found["last"] or len(whole)) + 1]
        if not span:
            detail = f"The range holds none of the file's {len(whole):,} bytes."
            raise HTTPException(416, detail, {"Content-Range": f"bytes */{len(whole)}"})
        return span
