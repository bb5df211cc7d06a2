"""One signed POST, as Standard Webhooks specifies it."""

import asyncio
import socket
import ssl
from ipaddress import ip_address

import httpx
from standardwebhooks import Webhook

from v2t.database import now
from v2t.settings import Settings
from v2t.webhooks.addresses import check_address
from v2t.webhooks.outbox import Answer, Message
from v2t_models.errors import InputError

_CONNECT_SHARE = 1 / 3
"""Of the timeout, for each address, so that one which never answers leaves time for the next."""


class Sender:
    """Its bare transport follows no redirect, takes no proxy, keeps no cookie and logs no URL."""

    def __init__(self, settings: Settings) -> None:
        self._allow_http, self._seconds = settings.webhook_allow_http, settings.webhook_timeout_seconds
        self._tls = ssl.create_default_context()
        if settings.webhook_ca_file:
            try:
                self._tls.load_verify_locations(settings.webhook_ca_file)
            except OSError:
                detail = "V2T_WEBHOOK_CA_FILE must name a readable file of certificates in PEM."
                raise InputError("bad_setting", detail) from None

    async def send(self, message: Message) -> Answer:
        try:
            async with asyncio.timeout(self._seconds):
                return await self._send(message, httpx.URL(message.url))
        except (TimeoutError, httpx.TimeoutException):
            return Answer(fault="timeout")
        except InputError:
            return Answer(fault="refused_address")
        except socket.gaierror:
            return Answer(fault="unknown_host")
        except (httpx.TransportError, OSError) as error:
            return Answer(fault="tls" if _is_of_tls(error) else "connection")

    async def _send(self, message: Message, url: httpx.URL) -> Answer:
        *others, last = await self._addresses(url)
        for address in others:
            try:
                return await self._post(message, url, address)
            except (httpx.ConnectError, httpx.ConnectTimeout) as error:
                if _is_of_tls(error):
                    raise
        return await self._post(message, url, last)

    async def _addresses(self, url: httpx.URL) -> list[str]:
        """The connection is made to one of these, so the name cannot change its address after the check."""
        found = await asyncio.get_running_loop().getaddrinfo(url.raw_host, None, type=socket.SOCK_STREAM)
        addresses = [str(each[4][0]) for each in found]
        for address in addresses:
            check_address(ip_address(address), url.scheme, self._allow_http)
        return addresses

    async def _post(self, message: Message, url: httpx.URL, address: str) -> Answer:
        request = httpx.Request(
            "POST",
            url.copy_with(host=address),
            headers=_headers(message) | {"host": url.netloc.decode()},
            content=message.body,
            extensions={
                "sni_hostname": url.raw_host.decode(),
                "timeout": {"connect": self._seconds * _CONNECT_SHARE},
            },
        )
        async with httpx.AsyncHTTPTransport(verify=self._tls) as transport:
            response = await transport.handle_async_request(request)
            await response.aclose()
        wait = response.headers.get("retry-after", "")
        return Answer(response.status_code, retry_after=int(wait[:9]) if wait.isdecimal() else 0)


def _headers(message: Message) -> dict[str, str]:
    sent_at = now()
    return {
        "content-type": "application/json",
        "user-agent": "v2t",
        "webhook-id": str(message.id),
        "webhook-timestamp": str(int(sent_at.timestamp())),
        "webhook-signature": Webhook(message.secret).sign(str(message.id), sent_at, message.body),
    }


def _is_of_tls(error: BaseException | None) -> bool:
    """httpx wraps the cause."""
    if error is None or isinstance(error, ssl.SSLError):
        return error is not None
    return _is_of_tls(error.__cause__ or error.__context__)
