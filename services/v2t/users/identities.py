"""Users whom an OIDC provider vouches for. Each is its issuer and subject, whatever its name."""

import json
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select

from v2t.audit.deeds import Actor
from v2t.errors import ForbiddenError
from v2t.transaction import Transaction
from v2t.users.roles import Role
from v2t.users.service import Caller, digest
from v2t.users.tables import User

_MAX_LABEL_LENGTH = 100


@dataclass(frozen=True)
class Identity:
    """What a verified token says."""

    issuer: str
    subject: str
    label: str
    """Its holder may have chosen it, so it is only ever shown."""
    role: Role | None
    expires_at: datetime

    @property
    def name(self) -> str:
        """It ends in a mark that no other user's name has."""
        label = "".join(filter(str.isprintable, self.label))[:_MAX_LABEL_LENGTH].strip() or "user"
        return f"{label} (oidc {digest(json.dumps([self.issuer, self.subject]))[:12]})"


def caller_with(tx: Transaction, identity: Identity) -> Caller:
    """The user is made if new. Raises IntegrityError if another request made them meanwhile."""
    known_as = {"issuer": identity.issuer, "subject": identity.subject}
    user = tx.scalar(select(User).filter_by(**known_as))
    if identity.role is None:
        tx.deed.actor = Actor(user.name, user.id) if user else Actor(identity.name)
        raise ForbiddenError("no_role", "The token gives no role in v2t. Ask your administrator for one.")
    if user is None:
        user = User(name=identity.name, **known_as)
        tx.insert(user)
        tx.deed.actor = Actor(user.name, user.id)
        tx.deed.details |= known_as
    return Caller(user.id, user.name, identity.role, "token", expires_at=identity.expires_at)
