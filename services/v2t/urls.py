"""Whether what travels to a URL is safe on its way."""

from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit


def is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost"


def is_safe_url(url: str) -> bool:
    """Nobody on the way can read or change it."""
    return url.startswith("https://") or (url.startswith("http://") and is_loopback(url))
