"""The page at `/`, and its modules and styles under a path that changes whenever one of them does."""

import hashlib
from pathlib import Path

from fastapi import FastAPI, Response
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles
from starlette.types import Scope

_PAGE = Path(__file__).with_name("index.html")
_STATIC = Path(__file__).with_name("static")
_POLICY = (
    "default-src 'none'",
    *(f"{kind}-src 'self'" for kind in ("script", "style", "connect", "img", "media")),
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",  # With no policy allowed, the browser refuses to parse any markup.
    "trusted-types 'none'",
)
_HEADERS = {
    "Content-Security-Policy": "; ".join(_POLICY),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class _Assets(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(_HEADERS | {"Cache-Control": "max-age=31536000, immutable"})
        return response


def add_workbench(app: FastAPI) -> None:
    """Every address in it is relative, so it works under any prefix that a proxy adds."""
    assets = f"workbench/{fingerprint(_STATIC)}"
    page = _PAGE.read_text().replace("{assets}", assets)
    headers = _HEADERS | {"Cache-Control": "no-store"}
    app.add_route("/", lambda _: HTMLResponse(page, headers=headers), include_in_schema=False)
    app.mount(f"/{assets}", _Assets(directory=_STATIC))


def fingerprint(folder: Path) -> str:
    digest = hashlib.sha256()
    for path in sorted(path for path in folder.rglob("*") if path.is_file()):
        digest.update(
            path.relative_to(folder).as_posix().encode() + hashlib.sha256(path.read_bytes()).digest()
        )
    return digest.hexdigest()[:16]
