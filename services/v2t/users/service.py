import hashlib
import re
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

from sqlalchemy import bindparam, select

from v2t.audit.deeds import Actor
from v2t.database import now
from v2t.errors import NotFoundError, UnauthenticatedError
from v2t.transaction import Transaction
from v2t.users.roles import Role
from v2t.users.tables import ApiKey, User
from v2t_models.errors import InputError

MAX_NAME_LENGTH = 200
_OIDC_NAME = re.compile(r".* \(oidc [0-9a-f]{12}\)")
_KEY = select(ApiKey).where(ApiKey.sha256 == bindparam("sha256"))
_BAD_KEY = "The key is not known, or has been revoked."


@dataclass(frozen=True)
class Caller:
    """The user behind a request, and the role of the credential that they gave."""

    id: UUID
    name: str
    role: Role
    credential: str = ""
    """Which key, token or session it was, for the audit log."""
    key_id: UUID | None = None
    expires_at: datetime | None = None


def user_named(tx: Transaction, name: str) -> User | None:
    return tx.scalar(select(User).where(User.name == name))


def create_key(tx: Transaction, name: str, role: Role, lifetime: timedelta | None = None) -> str:
    """Give the user, who is made if new, a key. Only its hash is kept. With no lifetime, it never ends."""
    if not (name.isprintable() and name == name.strip() and 0 < len(name) <= MAX_NAME_LENGTH):
        raise InputError(
            "bad_name", f"A name has 1 to {MAX_NAME_LENGTH} printable characters and no space at either end."
        )
    if _OIDC_NAME.fullmatch(name):
        raise InputError("bad_name", "Such a name is kept for a user with OIDC tokens, who holds no keys.")
    key, expires_at = f"v2t_{secrets.token_urlsafe(32)}", None if lifetime is None else now() + lifetime
    user = user_named(tx, name) or User(name=name)
    tx.insert(ApiKey(user=user, role=role, sha256=digest(key), expires_at=expires_at))
    tx.deed.details |= {
        "name": name,
        "role": role,
        "expires": expires_at.isoformat() if expires_at else "never",
    }
    return key


def list_keys(tx: Transaction) -> Sequence[ApiKey]:
    return tx.scalars(select(ApiKey).order_by(ApiKey.created_at)).all()


def revoke_key(tx: Transaction, key_id: UUID) -> None:
    key = tx.get(ApiKey, key_id)
    if key is None:
        raise NotFoundError("key")
    tx.deed.used.append(key)
    key.revoked_at = key.revoked_at or now()


def authenticate(tx: Transaction, key: str) -> Caller:
    found = tx.scalar(_KEY, {"sha256": digest(key)})
    if found is None:
        raise UnauthenticatedError("bad_key", _BAD_KEY)
    require_valid(tx, found)
    user = found.user
    return Caller(user.id, user.name, Role(found.role), f"key {found.id}", found.id, found.expires_at)


def require_valid(tx: Transaction, key: ApiKey) -> None:
    """The entry for a refusal names the key and its holder."""
    if key.state == "valid":
        return
    tx.deed.actor = Actor(key.user.name, key.user.id)
    tx.deed.used.append(key)
    if key.state == "revoked":
        raise UnauthenticatedError("bad_key", _BAD_KEY)
    detail = f"The key expired on {key.expires_at:%Y-%m-%d at %H:%M} UTC. Ask the operator for a new one."
    raise UnauthenticatedError("key_expired", detail)


def digest(key: str) -> str:
    """A key holds 256 random bits, so it needs neither salt nor a slow hash."""
    return hashlib.sha256(key.encode()).hexdigest()
