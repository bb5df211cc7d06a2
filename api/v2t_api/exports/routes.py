from contextlib import ExitStack
from typing import Any
from uuid import UUID

import anyio
from fastapi import Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse
from starlette.requests import ClientDisconnect
from starlette.types import Receive, Scope, Send

from v2t.comparisons.tables import Comparison
from v2t.exports import service
from v2t.exports.formats import FITTING, REPORTS, Format
from v2t.exports.service import Order
from v2t.exports.writers import write
from v2t.files.service import Draft
from v2t.searches.tables import Search
from v2t.transcriptions.tables import Transcription
from v2t_api.calls import Call
from v2t_api.erasure.races import unless_erased
from v2t_api.exports.schemas import Asked, shown
from v2t_api.guard import Calling, guarded_router

router = guarded_router("Exports")

_TEXTS, _REPORTS, _VIDEOS = anyio.Semaphore(2), anyio.Semaphore(1), anyio.Semaphore(1)
"""How many are written at once. The rest wait with no thread, connection or result in hand."""


def _documented(kind: str) -> dict[str, Any]:
    content: dict[str, Any] = {each.media_type.partition(";")[0]: {} for each in FITTING[kind]}
    description = f"A file: {', '.join(FITTING[kind])}."
    return {"response_class": Response, "responses": {200: {"description": description, "content": content}}}


@router.get("/transcriptions/{transcription_id}/export", **_documented("transcription"))
async def export_transcription(
    transcription_id: UUID, asked: Asked, request: Request, call: Calling
) -> Response:
    """Doubtful words are marked in every format. `start` and `end` narrow an `mp4`."""
    return await _export(request, call, Order(Transcription, transcription_id, **asked.model_dump()))


@router.get("/searches/{search_id}/export", **_documented("search"))
async def export_search(search_id: UUID, asked: Asked, request: Request, call: Calling) -> Response:
    return await _export(request, call, Order(Search, search_id, **asked.model_dump()))


@router.get("/comparisons/{comparison_id}/export", **_documented("comparison"))
async def export_comparison(comparison_id: UUID, asked: Asked, request: Request, call: Calling) -> Response:
    return await _export(request, call, Order(Comparison, comparison_id, **asked.model_dump()))


async def _export(request: Request, call: Call, order: Order) -> Response:
    job = await call.check(service.exportable, order)
    with ExitStack() as drafts:
        async with _VIDEOS if order.format is Format.MP4 else _REPORTS if order.format in REPORTS else _TEXTS:
            if await request.is_disconnected():
                raise ClientDisconnect
            gathered = await call.check(service.gather, order, shown)
            path = drafts.enter_context(call.runtime.store.draft())
            async with unless_erased(call, job):
                file = await run_in_threadpool(write, call.runtime, gathered, path)
        await call.run(service.record_export, order, file)
        return _Once(file, order.format.media_type, drafts.pop_all())


class _Once(FileResponse):
    """A draft, removed once it is sent. Each request makes a different file, so `Range` is ignored."""

    def __init__(self, file: Draft, media_type: str, drafts: ExitStack) -> None:
        headers = {"ETag": f'"{file.sha256}"', "X-Content-Type-Options": "nosniff", "Accept-Ranges": "none"}
        super().__init__(file.path, headers=headers, media_type=media_type, filename=file.name)
        self._drafts = drafts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with self._drafts:
            await super().__call__({**scope, "headers": []}, receive, send)
