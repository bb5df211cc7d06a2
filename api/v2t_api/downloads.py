"""A stored file as a response. It is streamed from the store, so no copy is made or waited for."""

import re
from collections.abc import Iterator
from contextlib import ExitStack
from typing import IO

from fastapi import HTTPException, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse, StreamingResponse
from starlette.datastructures import Headers
from starlette.types import Receive, Scope, Send

from v2t.files.store import Store
from v2t.files.tables import File

_ONE_RANGE = re.compile(r"bytes=(?:(?P<first>\d{1,18})-(?P<last>\d{0,18})|-(?P<count>\d{1,18}))")
_CHUNK_BYTES = 2**20


class Download(Response):
    """It honours one `Range`. With a `filename`, a browser saves it rather than showing it."""

    def __init__(self, store: Store, file: File, media_type: str, filename: str | None = None) -> None:
        headers = {"ETag": f'"{file.sha256}"', "X-Content-Type-Options": "nosniff"}
        super().__init__(headers=FileResponse("", 200, headers, media_type, filename=filename).headers)
        self._store, self._key, self._size_bytes = store, file.key, file.size_bytes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        asked = self._asked(Headers(scope=scope))
        span = asked or range(self._size_bytes)
        self.headers["Content-Length"] = str(len(span))
        if asked:
            self.headers["Content-Range"] = f"bytes {span.start}-{span.stop - 1}/{self._size_bytes}"
        with ExitStack() as streams:
            stream = await run_in_threadpool(streams.enter_context, self._store.opened(self._key, span))
            response = StreamingResponse(_chunks(stream, len(span)), 206 if asked else 200, self.headers)
            await response(scope, receive, send)

    def _asked(self, request: Headers) -> range | None:
        """None for the whole file, which RFC 9110 allows in answer to any range."""
        found, whole = _ONE_RANGE.fullmatch(request.get("Range", "")), range(self._size_bytes)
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


def _chunks(stream: IO[bytes], count: int) -> Iterator[bytes]:
    while count and (chunk := stream.read(min(count, _CHUNK_BYTES))):
        count -= len(chunk)
        yield chunk
