"""Who is calling."""

from fastapi import Request
from fastapi.security import HTTPBearer

from v2t.errors import UnauthenticatedError
from v2t.users.service import Caller, authenticate
from v2t_api.calls import transact

BEARER = HTTPBearer(scheme_name="ApiKey", description="A key from `v2t keys create`.", auto_error=False)


async def caller_of(request: Request) -> Caller:
    bearer = await BEARER(request)
    if bearer is None:
        raise UnauthenticatedError("no_key", "Send a key in the header `Authorization: Bearer KEY`.")
    return await transact(request.app.state.runtime, lambda tx: authenticate(tx, bearer.credentials))
