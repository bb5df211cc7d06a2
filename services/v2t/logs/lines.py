"""Everything that a process reports goes through one handler, as JSON lines or, on a terminal, as text."""

import logging
import sys
import threading
import warnings
from datetime import UTC, datetime
from typing import Any, TextIO

from structlog.contextvars import get_contextvars
from structlog.dev import ConsoleRenderer
from structlog.processors import JSONRenderer

from v2t.logs.redaction import OWN_PACKAGES, message_of, place, trace_of

log = logging.getLogger(__name__)


class Formatter(logging.Formatter):
    """A line's fields are those bound with `structlog.contextvars`, and those in `extra={"fields": ...}`."""

    def __init__(self, *, is_terminal: bool) -> None:
        super().__init__()
        self._is_terminal = is_terminal
        self._render = ConsoleRenderer(pad_event_to=0, sort_keys=False) if is_terminal else JSONRenderer()

    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, Any] = {
            "timestamp": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "event": message_of(record),
            **get_contextvars(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info and isinstance(error := record.exc_info[1], BaseException):
            trace = trace_of(error)
            line["exception"] = _as_text(trace) if self._is_terminal else trace
        return str(self._render(None, line["level"], line))


def log_to(stream: TextIO) -> None:
    """Python itself would print warnings and uncaught errors with their messages, so they come here too."""
    handler = logging.StreamHandler(stream)
    handler.setFormatter(Formatter(is_terminal=stream.isatty()))
    logging.basicConfig(handlers=[handler], force=True)
    logging.raiseExceptions = False  # A record that cannot be written would be printed whole.
    for package in OWN_PACKAGES:
        logging.getLogger(package).setLevel(logging.INFO)
    logging.captureWarnings(True)  # Celery does this too, and only the first call replaces the hook.
    warnings.showwarning = lambda _, category, filename, lineno, *__, **___: log.warning(
        "%s at %s", category.__name__, place(filename, lineno)
    )
    sys.excepthook = lambda _, error, __: _log_uncaught(error)
    threading.excepthook = lambda report: _log_uncaught(report.exc_value)
    sys.unraisablehook = lambda report: _log_uncaught(report.exc_value)


def _log_uncaught(error: BaseException | None) -> None:
    log.error("An error was not caught.", exc_info=error)


def _as_text(trace: list[dict[str, Any]]) -> str:
    return "\nfrom ".join("\n  ".join([each["error"], *each["frames"]]) for each in trace)
