"""Where a request comes from. uvicorn has already applied a trusted proxy's `X-Forwarded-For`."""

from functools import lru_cache
from ipaddress import IPv6Address, ip_address, ip_network

from starlette.types import Scope


def address_of(scope: Scope) -> str:
    """Empty unless it is an IP address, as a proxy may pass on any text."""
    return _checked(scope["client"][0]) if scope.get("client") else ""


def network_of(address: str) -> str:
    """One machine can use any address in its IPv6 /64."""
    return str(ip_network((address, 64), strict=False)) if ":" in address else address


@lru_cache(maxsize=1024)
def _checked(host: str) -> str:
    try:
        address = ip_address(host.partition("%")[0])
    except ValueError:
        return ""
    return str(address.ipv4_mapped or address) if isinstance(address, IPv6Address) else str(address)
