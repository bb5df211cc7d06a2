"""What tus asks of every request and response, errors included."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

VERSION = "1.0.0"

_PATH = re.compile(r"/v1/(cases/[^/]+/uploads|uploads/[^/]+)$")


class TusProtocol:
    """Middleware that names the version, and lets a POST stand for a method that the client cannot send."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not _PATH.search(scope["path"]):
            await self._app(scope, receive, send)
            return

        async def versioned(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update({"Tus-Resumable": VERSION, "Tus-Version": VERSION})
            await send(message)

        if scope["method"] == "POST" and (method := Headers(scope=scope).get("X-HTTP-Method-Override")):
            scope = {**scope, "method": method.upper()}
        await self._app(scope, receive, versioned)
