"""A stored file as a response."""

from contextlib import ExitStack
from typing import Any

from fastapi import Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse
from starlette.types import Receive, Scope, Send

from v2t.files.store import Store
from v2t.files.tables import File


class Download(Response):
    """It honours `Range`. With a `filename`, a browser saves it rather than showing it."""

    def __init__(self, store: Store, file: File, media_type: str, filename: str | None = None) -> None:
        super().__init__(headers={"ETag": f'"{file.sha256}"', "X-Content-Type-Options": "nosniff"})
        del self.headers["content-length"]
        self._store, self._key = store, file.key
        self._options: dict[str, Any] = {"media_type": media_type, "filename": filename}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with ExitStack() as copies:
            path = await run_in_threadpool(copies.enter_context, self._store.local_copy(self._key))
            await FileResponse(path, headers=self.headers, **self._options)(scope, receive, send)
