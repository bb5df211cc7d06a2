"""Who is calling: the holder of a key, of an OIDC token or of a session's cookie."""

from functools import partial

from fastapi import Request
from fastapi.security import HTTPBearer
from sqlalchemy.exc import IntegrityError

from v2t.audit.deeds import Deed
from v2t.errors import ForbiddenError, UnauthenticatedError
from v2t.runtime import Runtime
from v2t.users.identities import caller_with
from v2t.users.service import Caller, authenticate
from v2t.users.sessions import caller_in_session
from v2t_api.calls import transact
from v2t_api.oidc.tokens import Verifier

BEARER = HTTPBearer(
    scheme_name="ApiKey", description="A key from `v2t keys create`, or an OIDC token.", auto_error=False
)
COOKIE = "v2t_session"


class Credentials:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime, issuer = runtime, runtime.settings.oidc_issuer
        self._verifier = Verifier(issuer, runtime.settings) if issuer else None

    async def caller_of(self, request: Request, deed: Deed, *, accepts_cookie: bool) -> Caller:
        """The deed learns who holds a credential that is known but refused, and of a user who is new."""
        if bearer := await BEARER(request):
            return await self._holder_of(bearer.credentials, deed)
        if accepts_cookie and (secret := request.cookies.get(COOKIE)):
            _require_own_page(request)
            return await transact(self._runtime, partial(caller_in_session, secret=secret), deed)
        raise UnauthenticatedError("no_key", "Send a key in the header `Authorization: Bearer KEY`.")

    async def _holder_of(self, secret: str, deed: Deed) -> Caller:
        if self._verifier is None or "." not in secret:  # Every token has dots, and no key has.
            return await transact(self._runtime, partial(authenticate, key=secret), deed)
        holder = partial(caller_with, identity=await self._verifier.identity_in(secret))
        try:
            return await transact(self._runtime, holder, deed)
        except IntegrityError:  # The user's first requests came together.
            deed.made.clear()  # Else the log would have a user who was never stored.
            return await transact(self._runtime, holder, deed)


def _require_own_page(request: Request) -> None:
    """SameSite lets the cookie through from other ports and sibling hosts, which cannot pass these."""
    if request.headers.get("sec-fetch-site", "none") not in {"same-origin", "none"}:
        raise ForbiddenError("cross_origin", "A session works only from this service's own pages.")
    if request.method not in {"GET", "HEAD"} and request.headers.get("x-requested-with") != "v2t":
        raise ForbiddenError("header_missing", "In a session, send the header `X-Requested-With: v2t`.")
