"""Where an event may be sent. Nothing here touches the network."""

import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

import httpx

from v2t_models.errors import InputError

Address = IPv4Address | IPv6Address

_CARRYING_IPV4 = (IPv6Network("::ffff:0:0/96"), IPv6Network("64:ff9b::/96"))
"""Mapped addresses and NAT64's, which reach the IPv4 address in their last 32 bits."""


def checked_url(text: str, allow_http: bool) -> httpx.URL:
    """A name is judged again by its addresses, whenever it is looked up."""
    url = _parsed(text)
    if url.userinfo:
        raise _refused("It must not hold a user name or password. The signature proves who sent an event.")
    if url.fragment:
        raise _refused("It must not have a fragment (`#`), which is never sent.")
    if address := _literal(url.host):
        check_address(address, url.scheme, allow_http)
    else:
        _check_scheme(url.scheme, allow_http or url.host == "localhost")
    return url


def check_address(address: Address, scheme: str, allow_http: bool) -> None:
    if any(address in network for network in _CARRYING_IPV4):
        address = IPv4Address(address.packed[-4:])
    is_barred = address.is_link_local or address.is_unspecified or address.is_multicast or address.is_reserved
    if is_barred and not address.is_loopback:
        raise _refused("Its address is link-local, unspecified, multicast or reserved.")
    _check_scheme(scheme, allow_http or address.is_loopback)


def _check_scheme(scheme: str, may_be_plain: bool) -> None:
    if scheme != "https" and not may_be_plain:
        raise _refused(
            "It must use https, unless it is loopback or the operator sets V2T_WEBHOOK_ALLOW_HTTP."
        )


def _parsed(text: str) -> httpx.URL:
    with suppress(httpx.InvalidURL, ValueError):
        url = httpx.URL(text)
        has_host = url.host and url.raw_host.decode().encode("idna") and "%" not in url.host
        if url.scheme in ("http", "https") and has_host and (url.port is None or 0 < url.port < 2**16):
            return url
    raise _refused("It must be a whole URL, such as https://cases.example/hooks/v2t.")


def _literal(host: str) -> Address | None:
    """Resolvers also take `127.1`, `0x7f000001` and the like for addresses."""
    with suppress(ValueError, OSError):
        return ip_address(host if ":" in host else socket.inet_aton(host))
    return None


def _refused(cause: str) -> InputError:
    return InputError("bad_destination", f"The destination is refused. {cause}")
