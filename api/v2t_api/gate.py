"""Lets a request in as a known caller's, within their limit, or puts the refusal on the record."""

from dataclasses import replace
from typing import Any
from urllib.parse import quote

from fastapi import Request
from limits import RateLimitItemPerHour, RateLimitItemPerMinute

from v2t.audit.deeds import UNKNOWN, Deed
from v2t.errors import ForbiddenError, TooManyError, UnauthenticatedError
from v2t.runtime import Runtime
from v2t_api.addresses import address_of, network_of
from v2t_api.calls import Call, transact
from v2t_api.credentials import Credentials
from v2t_api.rate_limits import RateLimit
from v2t_models.errors import InputError

_LOGGED_QUERY = ("format", "level", "start", "end", "cursor")
"""Other parameters may hold a user's text, which must not outlive its case."""
_MAX_LOGGED_CHARACTERS = 200


class Gate:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime, self._credentials = runtime, Credentials(runtime)
        self._requests = RateLimit(RateLimitItemPerMinute(runtime.settings.requests_per_minute))
        self._failures = RateLimit(RateLimitItemPerHour(runtime.settings.failures_per_hour))
        self._floods = RateLimit(RateLimitItemPerHour(1))

    async def admit(self, request: Request, action: str) -> Call:
        """The credential is checked first, so that no failures from its address can shut out a good one."""
        details = _logged(request)
        deed = Deed("add_user", UNKNOWN, dict(details), only_if_made=True)
        try:
            # A session that could open another would never end.
            caller = await self._credentials.caller_of(request, deed, accepts_cookie=action != "log_in")
        except (UnauthenticatedError, ForbiddenError) as error:
            if (action, error.code) == ("get_caller", "no_key"):  # A page asking whether it is logged in.
                raise
            raise await self._refusal(replace(deed, action=action), error) from None
        details |= {"role": caller.role, "by": caller.credential}
        call = request.state.call = Call(
            self._runtime, caller, action, details, request.app.state.is_stopping
        )
        if seconds := self._requests.count(str(caller.id)):
            limit = self._runtime.settings.requests_per_minute
            raise TooManyError("rate_limited", f"A caller may make {limit:,} requests a minute.", seconds)
        return call

    async def _refusal(self, deed: Deed, error: InputError) -> InputError:
        """A known key's failures are counted apart, so that a flood of others cannot hide them."""
        source = network_of(deed.details["address"]), str(deed.actor.id)
        if seconds := self._failures.count(*source):
            detail = f"Too many requests from this address have been refused. {error.detail}"
            error = TooManyError("too_many_failures", detail, seconds)
        if not seconds or not self._floods.count(*source):
            await transact(self._runtime, lambda _: None, deed.refused(error.code))
        return error


def _logged(request: Request) -> dict[str, Any]:
    """What the audit log keeps of a request."""
    sent = {name: request.query_params[name] for name in _LOGGED_QUERY if name in request.query_params}
    sent |= {"path": request.scope["path"], "address": address_of(request.scope)}
    return {name: quote(text, safe="/:")[:_MAX_LOGGED_CHARACTERS] for name, text in sent.items()}
