from datetime import UTC, datetime
from typing import Any

import jwt

from v2t.errors import UnauthenticatedError
from v2t.settings import Settings
from v2t.users.identities import Identity
from v2t.users.roles import Role
from v2t_api.oidc.signing_keys import SigningKeys

_ALGORITHMS = ("EdDSA", *(f"{family}{bits}" for family in ("RS", "PS", "ES") for bits in (256, 384, 512)))
_LEEWAY_SECONDS = 30
_LATEST_EXPIRY = 2**33
"""Unix time. A `datetime` cannot hold every number that a token can."""
_FAULTS = {
    jwt.InvalidAudienceError: "it is meant for another audience",
    jwt.InvalidIssuerError: "it comes from another issuer",
    jwt.InvalidAlgorithmError: "it is not signed with the asymmetric algorithm of one of the provider's keys",
    jwt.InvalidSignatureError: "the provider did not sign it",
    jwt.ImmatureSignatureError: "it is not valid yet",
    jwt.MissingRequiredClaimError: "it lacks one of `iss`, `aud`, `sub` and `exp`",
}


class Verifier:
    def __init__(self, issuer: str, settings: Settings) -> None:
        self._issuer, self._settings = issuer, settings
        self._keys = SigningKeys(issuer, settings.oidc_jwks)

    async def identity_in(self, token: str) -> Identity:
        try:
            claims = await self._claims(token)
        except jwt.ExpiredSignatureError:
            raise UnauthenticatedError("token_expired", "The token has expired. Get a new one.") from None
        except jwt.PyJWTError as error:
            fault = _FAULTS.get(type(error), "it is malformed, or its key is weak")
            raise UnauthenticatedError("bad_token", f"The token is refused, as {fault}.") from None
        label = claims.get("preferred_username") or claims.get("email") or claims["sub"]
        expires_at = datetime.fromtimestamp(min(int(claims["exp"]), _LATEST_EXPIRY), UTC)
        return Identity(self._issuer, claims["sub"], str(label), self._role(claims), expires_at)

    async def _claims(self, token: str) -> dict[str, Any]:
        """A token that no key could make good is refused before any is looked for."""
        unverified = jwt.decode_complete(
            token, options={"verify_signature": False, "verify_iss": True}, issuer=self._issuer
        )
        if unverified["header"].get("alg") not in _ALGORITHMS:
            raise jwt.InvalidAlgorithmError
        key = await self._keys.find(unverified["header"].get("kid"))
        if key is None:
            raise jwt.InvalidSignatureError
        claims = jwt.decode(
            token,
            key,
            _ALGORITHMS,
            {"require": ["iss", "aud", "sub", "exp"], "enforce_minimum_key_length": True},
            audience=self._settings.oidc_audience,
            issuer=self._issuer,
            leeway=_LEEWAY_SECONDS,
        )
        if not (claims["sub"] and claims["sub"].isprintable()):
            raise jwt.DecodeError
        return claims

    def _role(self, claims: dict[str, Any]) -> Role | None:
        """The highest that the claim gives."""
        claim = _claim_at(claims, self._settings.oidc_role_claim)
        values = claim if isinstance(claim, list) else [claim]
        given = {self._settings.oidc_roles.get(value) for value in values if isinstance(value, str)}
        return next((role for role in Role if role in given), None)


def _claim_at(claims: object, path: str) -> object:
    """A dot steps into an object, unless it is part of a name, as in a claim that is named by a URL."""
    if not isinstance(claims, dict):
        return None
    first, _, rest = path.partition(".")
    return claims[path] if path in claims else _claim_at(claims.get(first), rest)
