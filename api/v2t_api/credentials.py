"""Who is calling."""

from fastapi import Request
from fastapi.security import HTTPBearer

from v2t.errors import ForbiddenError, UnauthenticatedError
from v2t.users.service import Caller, authenticate
from v2t.users.sessions import caller_in_session
from v2t_api.calls import transact

BEARER = HTTPBearer(scheme_name="ApiKey", description="A key from `v2t keys create`.", auto_error=False)
COOKIE = "v2t_session"


async def caller_of(request: Request, *, accepts_cookie: bool) -> Caller:
    runtime = request.app.state.runtime
    if bearer := await BEARER(request):
        return await transact(runtime, lambda tx: authenticate(tx, bearer.credentials))
    if accepts_cookie and (secret := request.cookies.get(COOKIE)):
        _require_own_page(request)
        return await transact(runtime, lambda tx: caller_in_session(tx, secret))
    raise UnauthenticatedError("no_key", "Send a key in the header `Authorization: Bearer KEY`.")


def _require_own_page(request: Request) -> None:
    """SameSite lets the cookie through from other ports and sibling hosts, which cannot pass these."""
    if request.headers.get("sec-fetch-site", "none") not in {"same-origin", "none"}:
        raise ForbiddenError("cross_origin", "A session works only from this service's own pages.")
    if request.method not in {"GET", "HEAD"} and request.headers.get("x-requested-with") != "v2t":
        raise ForbiddenError("header_missing", "In a session, send the header `X-Requested-With: v2t`.")
