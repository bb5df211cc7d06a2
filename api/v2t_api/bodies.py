"""Limits on the size of a request."""

from fastapi import HTTPException, Request
from starlette.types import Message

MAX_JSON_BYTES = 2**20


def limited(request: Request, max_bytes: int) -> Request:
    """The request, refused as soon as it declares or sends a longer body.

    Starlette's own limit answers in plain text, and every error here is a problem.
    """
    refusal = HTTPException(413, f"The request's body is over the limit of {max_bytes:,} bytes.")
    if int(request.headers.get("content-length", 0)) > max_bytes:
        raise refusal
    received = 0

    async def receive() -> Message:
        nonlocal received
        message = await request.receive()
        received += len(message.get("body", b""))
        if received > max_bytes:
            raise refusal
        return message

    return Request(request.scope, receive)
