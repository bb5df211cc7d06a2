"""Headers for browsers, on every reply that does not set its own."""

from starlette.types import Message

_EVERYWHERE = {
    b"x-content-type-options": b"nosniff",
    b"x-frame-options": b"SAMEORIGIN",
    b"referrer-policy": b"same-origin",
    b"cross-origin-resource-policy": b"same-origin",  # Else a page on another port could embed footage.
}
_UNDER_V1 = _EVERYWHERE | {
    # A stored file or an export may be shown, but nothing in it runs with the session's cookie.
    b"content-security-policy": b"script-src 'none'; base-uri 'none'; form-action 'none'",
    b"cache-control": b"no-store",
}


def secure(start: Message, path: str) -> None:
    """`start` is the reply's `http.response.start`."""
    headers = list(start.get("headers", ()))
    present = {name.lower() for name, _ in headers}
    defaults = _UNDER_V1 if path.startswith("/v1/") else _EVERYWHERE
    start["headers"] = headers + [header for header in defaults.items() if header[0] not in present]
