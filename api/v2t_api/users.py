from datetime import timedelta
from uuid import UUID

from fastapi import Request, Response
from pydantic import BaseModel

from v2t.users.roles import Role
from v2t.users.sessions import end_session, open_session
from v2t_api.credentials import COOKIE
from v2t_api.guard import Calling, guarded_router

router = guarded_router("Users")


class Caller(BaseModel):
    id: UUID
    name: str
    role: Role


@router.get("/me")
async def get_caller(call: Calling) -> Caller:
    """Whose key, token or session this is, and its role."""
    return Caller.model_validate(call.caller, from_attributes=True)


@router.post("/session")
async def log_in(request: Request, response: Response, call: Calling) -> Caller:
    """Exchange a key or token for a cookie, which every route accepts in its place.

    With the cookie, methods other than GET and HEAD need the header `X-Requested-With: v2t`.
    """
    secret = await call.run(open_session, timedelta(hours=call.runtime.settings.session_hours))
    response.set_cookie(COOKIE, secret, secure=_is_https(request), httponly=True, samesite="strict")
    return await get_caller(call)


@router.delete("/session", status_code=204)
async def log_out(request: Request, response: Response, call: Calling) -> None:
    """End the session whose cookie is sent."""
    await call.run(end_session, request.cookies.get(COOKIE, ""))
    response.delete_cookie(COOKIE, secure=_is_https(request), httponly=True, samesite="strict")


def _is_https(request: Request) -> bool:
    """Anyone's word will do, as it only makes their own cookie stricter."""
    signs = (request.url.scheme, *(request.headers.get(name, "") for name in ("x-forwarded-proto", "origin")))
    return any(sign.lower().startswith("https") for sign in signs)
