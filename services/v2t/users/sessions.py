"""A browser holds a session's secret in a cookie, so that no page has to keep a key."""

import secrets
from datetime import timedelta

from sqlalchemy import delete, select

from v2t.database import now
from v2t.errors import UnauthenticatedError
from v2t.transaction import Transaction
from v2t.users.roles import Role
from v2t.users.service import Caller, digest, require_valid
from v2t.users.tables import BrowserSession


def open_session(tx: Transaction, caller: Caller, lifetime: timedelta) -> str:
    """Give its secret. It never outlasts the key or token that opened it."""
    tx.execute(delete(BrowserSession).where(BrowserSession.expires_at <= now()))
    secret, end = secrets.token_urlsafe(32), now() + lifetime
    tx.insert(
        BrowserSession(
            user_id=caller.id,
            key_id=caller.key_id,
            role=caller.role,
            sha256=digest(secret),
            expires_at=min(end, caller.expires_at or end),
        )
    )
    return secret


def end_session(tx: Transaction, caller: Caller, secret: str) -> None:
    ending = delete(BrowserSession).filter_by(sha256=digest(secret)).returning(BrowserSession.id)
    tx.deed.record_id = tx.scalar(ending)


def caller_in_session(tx: Transaction, secret: str) -> Caller:
    session = tx.scalar(select(BrowserSession).filter_by(sha256=digest(secret)))
    if session and session.key:
        require_valid(tx, session.key)
    if session is None or session.expires_at <= now():
        raise UnauthenticatedError("session_ended", "The session has ended. Log in again.")
    user = session.user
    return Caller(
        user.id, user.name, Role(session.role), f"session {session.id}", expires_at=session.expires_at
    )
