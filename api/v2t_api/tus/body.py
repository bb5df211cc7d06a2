"""The body of a PATCH, taken a piece at a time, so that a fault loses little of it."""

import math
from pathlib import Path

import anyio
from fastapi import HTTPException, Request
from fastapi.concurrency import run_in_threadpool

PIECE_BYTES = 32 * 2**20
PIECE_SECONDS = 10
SILENT_SECONDS = 60

_WRITTEN_AT_ONCE = 2**20


class Body:
    def __init__(self, request: Request) -> None:
        self._receive = request.receive
        self._heard_at = anyio.current_time()
        self.has_more = True
        self.is_cut = False

    async def write_piece(self, path: Path, is_whole: bool) -> int:
        """Give the number of bytes, which is 0 if the client was silent. `is_whole` takes all the rest."""
        max_bytes, seconds = (math.inf, math.inf) if is_whole else (PIECE_BYTES, PIECE_SECONDS)
        deadline, held = anyio.current_time() + seconds, bytearray()
        with path.open("wb") as stream:
            while self.has_more and stream.tell() + len(held) < max_bytes and anyio.current_time() < deadline:
                with anyio.move_on_after(PIECE_SECONDS):
                    held += await self._next()
                if anyio.current_time() > self._heard_at + SILENT_SECONDS:
                    raise HTTPException(408, f"Nothing arrived for {SILENT_SECONDS} seconds.")
                if len(held) >= _WRITTEN_AT_ONCE:
                    await run_in_threadpool(stream.write, held)
                    held.clear()
            await run_in_threadpool(stream.write, held)
            return stream.tell()

    async def _next(self) -> bytes:
        message = await self._receive()
        self._heard_at = anyio.current_time()
        self.has_more = message.get("more_body", False)
        self.is_cut = message["type"] == "http.disconnect"
        return bytes(message.get("body", b""))
