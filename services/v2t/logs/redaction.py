"""What a record may say. Text that could quote data is left out unless it is known to be safe."""

import logging
import os
import re
import traceback
from collections.abc import Iterator, Mapping
from numbers import Number
from pathlib import PurePath
from uuid import UUID

from v2t_models.errors import InputError

OWN_PACKAGES = ("v2t", "v2t_api", "v2t_cli", "v2t_migrations", "v2t_models", "v2t_worker")
WITHHELD = "[withheld]"

_FIXED_WORDING = ("celery", "kombu", "uvicorn")
"""These put values in a record's arguments. Other libraries may have built them into its message."""
_QUOTABLE = {
    "builtins.ImportError",
    "builtins.ModuleNotFoundError",
    "kombu.exceptions.OperationalError",
    "psycopg.OperationalError",
    "redis.exceptions.ConnectionError",
    "v2t_models.faces.weights.FaceModelsUnavailableError",
}
"""Errors of installation and connection, which arise before any data is in hand. Subclasses do not count."""
_SECRETS = re.compile(r"(?<=://)\S+(?=@)|v2t_[\w-]{43}|eyJ[\w-]+\.[\w-]+\.[\w-]*")
"""The account in a URL, a key and a token."""


def message_of(record: logging.LogRecord) -> str:
    """Our own code answers for the strings that it logs, and passes errors as they are."""
    package = record.name.partition(".")[0]
    if package not in (*OWN_PACKAGES, *_FIXED_WORDING) or not isinstance(record.msg, str):
        return f"{WITHHELD} at {place(record.pathname, record.lineno)}"
    is_own = package in OWN_PACKAGES
    values: object = tuple(_value(each, is_own) for each in record.args or ())
    if isinstance(record.args, Mapping):
        values = {name: _value(each, is_own) for name, each in record.args.items()}
    try:
        return _scrubbed(record.msg % values if values else record.msg)
    except (TypeError, ValueError, KeyError):  # Else `logging` would print the arguments themselves.
        return _scrubbed(record.msg)


def trace_of(error: BaseException) -> list[dict[str, object]]:
    """The error and its causes, outermost first, each with the lines of code that it came through."""
    return [{"error": _summary(each), "frames": _frames(each)} for each in _chain(error, set())]


def place(path: str, line: int) -> str:
    return f"{PurePath(*PurePath(path).parts[-3:])}:{line}"


def _value(value: object, is_own: bool) -> object:
    if isinstance(value, BaseException):
        return " from ".join(map(_summary, _chain(value, set())))
    return value if isinstance(value, Number | UUID) or (is_own and isinstance(value, str)) else WITHHELD


def _summary(error: BaseException) -> str:
    kind = f"{type(error).__module__}.{type(error).__qualname__}"
    fact = _scrubbed(str(error)) if kind in _QUOTABLE else _code(error)
    return kind.removeprefix("builtins.") + (f" ({fact})" if fact else "")


def _code(error: BaseException) -> str | None:
    match error:
        case InputError():
            return error.code
        case OSError(errno=int(number)):
            return os.strerror(number)
    return getattr(error, "sqlstate", None) or getattr(error, "sqlite_errorname", None)


def _frames(error: BaseException) -> list[str]:
    steps = traceback.walk_tb(error.__traceback__)
    return [f"{place(frame.f_code.co_filename, line)} {frame.f_code.co_name}" for frame, line in steps]


def _chain(error: BaseException | None, seen: set[int]) -> Iterator[BaseException]:
    if error is None or id(error) in seen:
        return
    seen.add(id(error))
    yield error
    members = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
    for cause in (*members, error.__cause__ if error.__suppress_context__ else error.__context__):
        yield from _chain(cause, seen)


def _scrubbed(text: str) -> str:
    return _SECRETS.sub(WITHHELD, text).strip()
