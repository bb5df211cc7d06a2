"""The provider's public keys.

PyJWT's client has no discovery, reads no file, and asks a provider that is down again for each token.
"""

import logging
import math
import time
from pathlib import Path
from typing import Any

import anyio
import httpx
from jwt import PyJWK, PyJWKSet

from v2t.errors import UnavailableError
from v2t.urls import is_loopback, is_safe_url

FRESH_SECONDS = 300
USABLE_SECONDS = 3600
"""How long the last keys serve while the provider does not answer."""
PAUSE_SECONDS = 10
"""The least time between two fetches, whatever tokens arrive."""
_TIMEOUT_SECONDS = 5

log = logging.getLogger(__name__)


class SigningKeys:
    def __init__(self, issuer: str, source: str | None) -> None:
        """`source` is the URL or the path of a JWKS. Without one, it is discovered."""
        self._issuer, self._source = issuer, source
        self._keys: list[PyJWK] = []
        self._fetched_at = self._tried_at = -math.inf
        self._fetching = anyio.Lock()

    async def find(self, key_id: str | None) -> PyJWK | None:
        """None if the provider has no such key. Raises UnavailableError if that cannot be told."""
        is_stale = time.monotonic() - self._fetched_at > FRESH_SECONDS
        if self._held(key_id) is None or (is_stale and not self._fetching.locked()):
            await self._refresh()
        key = self._held(key_id)
        if key is None and self._tried_at > self._fetched_at:
            detail = "The identity provider's keys are not available, so the token cannot be checked."
            raise UnavailableError("provider_unavailable", detail, PAUSE_SECONDS)
        return key

    def _held(self, key_id: str | None) -> PyJWK | None:
        """A token need not name its key if there is only one."""
        if time.monotonic() - self._fetched_at > USABLE_SECONDS:
            return None
        named = [key for key in self._keys if key_id in (key.key_id, None)]
        return named[0] if len(named) == 1 else None

    async def _refresh(self) -> None:
        async with self._fetching:
            if time.monotonic() - self._tried_at < PAUSE_SECONDS:
                return
            try:
                with anyio.fail_after(_TIMEOUT_SECONDS):
                    keys = await self._fetch()
            except Exception as error:
                # It can quote the settings and the provider's public documents, but never a token.
                log.error("The identity provider's keys are not available: %s", f"{error!r:.300}")
                self._tried_at = time.monotonic()
            else:
                self._keys = [key for key in keys if key.public_key_use in ("sig", None)]
                self._fetched_at = self._tried_at = time.monotonic()

    async def _fetch(self) -> PyJWKSet:
        if self._source and "://" not in self._source:
            return PyJWKSet.from_json(
                await anyio.Path(Path(self._source).expanduser()).read_text("utf-8-sig")
            )
        return PyJWKSet.from_dict(await _document(self._source or await self._discover()))

    async def _discover(self) -> str:
        found = await _document(f"{self._issuer.rstrip('/')}/.well-known/openid-configuration")
        if found.get("issuer") != self._issuer:
            raise ValueError(f"V2T_OIDC_ISSUER is not what the provider calls itself: {found.get('issuer')}")
        if not is_safe_url(url := str(found["jwks_uri"])):
            raise ValueError("The provider's jwks_uri is not https.")
        return url


async def _document(url: str) -> dict[str, Any]:
    async with httpx.AsyncClient(trust_env=not is_loopback(url)) as http:
        document: dict[str, Any] = (await http.get(url)).raise_for_status().json()
    return document
