"""Why the service refuses. They extend the lip reader's error, so one handler serves them all."""

from sqlalchemy.exc import SQLAlchemyError

from v2t_models.errors import InputError


class UnauthenticatedError(InputError):
    """The caller is not known."""


class ForbiddenError(InputError):
    """The caller's role does not allow this."""


class NotFoundError(InputError):
    """There is no such record, or it is in a case that is closed to the caller. The two look the same."""

    def __init__(self, noun: str) -> None:
        super().__init__("not_found", f"There is no such {noun}.")


class ConflictError(InputError):
    """The request is sound, but the record's state does not allow it."""


class NotNowError(InputError):
    """The same request may succeed later."""

    def __init__(self, code: str, detail: str, retry_seconds: int = 5) -> None:
        super().__init__(code, detail)
        self.retry_seconds = retry_seconds


class TooManyError(NotNowError):
    """The caller is over a limit."""


class UnavailableError(NotNowError):
    """The service, or something that it needs, is down."""


class OnHoldError(ConflictError):
    """An erasure in a case that is on legal hold. The attempt goes in the audit log."""


class OvertakenError(SQLAlchemyError):
    """The transaction failed only because another ran at the same time, so it may be run again."""
