from contextlib import ExitStack
from datetime import datetime
from pathlib import Path
from uuid import UUID

from fastapi import Depends, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field
from starlette.requests import ClientDisconnect

from v2t.cases.access import writable
from v2t.cases.tables import Case
from v2t.uploads import pieces, service, tables
from v2t_api.bodies import limited
from v2t_api.calls import AlreadyAnsweredError, Call
from v2t_api.guard import Calling, guarded_router
from v2t_api.problems import MEDIA_TYPE, Problem
from v2t_api.tus import headers
from v2t_api.tus.body import Body
from v2t_api.uploads import clear_away

router = guarded_router("Resumable uploads")

_BYTES = "application/offset+octet-stream"
_BODY = {"requestBody": {"content": {_BYTES: {"schema": {"type": "string", "format": "binary"}}}}}
_VERSIONED = [Depends(headers.require_version)]
_MISMATCH = Problem(
    title="Checksum Mismatch",
    status=460,
    code="checksum_mismatch",
    detail="The body does not have the hash in `Upload-Checksum`. None of it was kept. Send it again.",
)


class Upload(BaseModel):
    id: UUID = Field(description="Once every byte is sent, give it as `upload_id` in place of a `file`.")
    size_bytes: int
    expires_at: datetime


@router.options("/cases/{case_id}/uploads", status_code=204)
async def describe_uploads(case_id: UUID, response: Response, call: Calling) -> None:
    """The version of tus, its extensions and the largest size, in headers."""
    await call.run(writable, Case, case_id)
    response.headers["Tus-Extension"] = "creation,expiration,termination,checksum"
    response.headers["Tus-Checksum-Algorithm"] = ",".join(headers.ALGORITHMS)
    response.headers["Tus-Max-Size"] = str(call.runtime.settings.max_upload_bytes)


@router.post("/cases/{case_id}/uploads", status_code=201, dependencies=_VERSIONED)
async def begin_upload(
    case_id: UUID, length: headers.Length, response: Response, call: Calling, metadata: headers.Metadata = ""
) -> Upload:
    """Begin an upload by tus 1.0.0. Send its bytes to the `Location`."""
    settings, filename = call.runtime.settings, headers.filename_in(metadata)
    if length > settings.max_upload_bytes:
        raise HTTPException(413, f"The file is over the limit of {settings.max_upload_bytes:,} bytes.")
    call.content = [length, metadata]
    try:
        upload = await call.show(
            Upload, service.begin, case_id, length, filename, metadata, settings.max_open_uploads
        )
    except AlreadyAnsweredError as answer:
        upload = Upload.model_validate_json(answer.body)
        response.headers["Idempotent-Replayed"] = "true"
    response.headers.update({"Location": f"/v1/uploads/{upload.id}"} | headers.expiry(upload.expires_at))
    return upload


@router.head("/uploads/{upload_id}", response_class=Response, dependencies=_VERSIONED)
async def get_upload_offset(upload_id: UUID, call: Calling) -> Response:
    """`Upload-Offset` is the number of bytes that are safely stored."""
    upload = await call.run(service.own, upload_id)
    metadata = {"Upload-Metadata": upload.tus_metadata} if upload.tus_metadata else {}
    return Response(headers=_progress(upload) | {"Upload-Length": str(upload.size_bytes)} | metadata)


@router.patch("/uploads/{upload_id}", status_code=204, dependencies=_VERSIONED, openapi_extra=_BODY)
async def continue_upload(
    upload_id: UUID,
    offset: headers.Offset,
    request: Request,
    call: Calling,
    checksum_text: headers.ChecksumText = None,
) -> Response:
    """Send the rest of the file, or any amount of it. What arrives is kept, even if the connection is cut."""
    if request.headers.get("content-type") != _BYTES:
        raise HTTPException(415, f"Send the bytes with `Content-Type: {_BYTES}`.")
    checksum = headers.Checksum.of(checksum_text) if checksum_text else None
    upload = await call.check(pieces.awaiting, upload_id, offset)
    body = Body(limited(request, upload.size_bytes - offset))
    while body.has_more:
        with call.runtime.store.draft() as draft:
            size_bytes = await body.write_piece(draft, is_whole=checksum is not None)
            if checksum and not await run_in_threadpool(checksum.matches, draft):
                return Response(_MISMATCH.model_dump_json(exclude_none=True), 460, media_type=MEDIA_TYPE)
            if size_bytes:
                upload = await _extended(call, upload, draft, size_bytes)
    if body.is_cut:
        raise ClientDisconnect
    return Response(status_code=204, headers=_progress(upload))


@router.delete("/uploads/{upload_id}", status_code=204, dependencies=_VERSIONED)
async def delete_upload(upload_id: UUID, call: Calling) -> None:
    """Give up the upload, and free its space."""
    await clear_away(call, await call.run(service.cancel, upload_id))


async def _extended(call: Call, upload: tables.Upload, draft: Path, size_bytes: int) -> tables.Upload:
    """Access is checked for every piece, but only the last has an audit entry."""
    run = call.run if upload.received_bytes + size_bytes == upload.size_bytes else call.check
    with ExitStack() as until_commit:
        return await run(pieces.add_piece, upload.id, upload.received_bytes, draft, until_commit)


def _progress(upload: tables.Upload) -> dict[str, str]:
    return {"Upload-Offset": str(upload.received_bytes)} | headers.expiry(upload.expires_at)
