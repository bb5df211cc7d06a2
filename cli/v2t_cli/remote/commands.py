"""What all the client commands share: their options, their output and their exit codes."""

import inspect
import io
import json
import os
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperCommand

from v2t_cli.display import say, visible
from v2t_cli.remote.typed import key_in, text_of
from v2t_models.errors import InputError

if TYPE_CHECKING:
    from v2t_cli.remote.connection import Connection

CaseOption = Annotated[
    str | None, typer.Option(envvar="V2T_CASE", help="Its reference or id. Needed if you have several.")
]
SubjectOption = Annotated[str | None, typer.Option(help="Its label or id. Needed if the case has several.")]

_PANEL = "Server"


class Exit(IntEnum):
    DONE = 0
    FAILED = 1
    USAGE = 2
    UNREADABLE = 3
    UNAVAILABLE = 4
    DENIED = 5
    INTERRUPTED = 130


@dataclass(frozen=True)
class Report:
    """A command's result, for programs and for people."""

    data: dict[str, Any]
    lines: Iterable[str]
    exit: Exit = Exit.DONE


def exit_for(error: InputError) -> Exit:
    status = getattr(error, "status", 0)
    if error.code in ("unreachable", "not_v2t") or status >= 500:
        return Exit.UNAVAILABLE
    if error.code in ("no_key", "bad_key", "too_many_failures") or status in (401, 403):
        return Exit.DENIED
    return Exit.USAGE if error.code in ("bad_url", "not_chosen", "bad_option") else Exit.FAILED


def fault_of(error: InputError | OSError) -> dict[str, str]:
    """For one file of several. What would befall every other file too is raised again."""
    if isinstance(error, OSError):
        return {"code": "bad_file", "detail": f"{error.filename or 'A file'}: {error.strerror}."}
    if exit_for(error) in (Exit.UNAVAILABLE, Exit.DENIED):
        raise error
    return {"code": error.code, "detail": error.detail}


def add_command(
    app: typer.Typer, command: Callable[..., Report], name: str | None = None, **how: Any
) -> None:
    """`command` takes a connection first. The options for making one take its place."""

    def run(as_json: bool, url: str, key_file: Path | None, ca_file: Path | None, **given: Any) -> None:
        try:
            report = command(_connect(url, key_file, ca_file), **given)
        except InputError as error:
            report = _failure(error.code, error.detail, exit_for(error), as_json)
        except OSError as error:
            report = _failure(**fault_of(error), exit_code=Exit.FAILED, as_json=as_json)
        except UnicodeEncodeError:
            report = _failure("bad_option", "An option is not text in UTF-8.", Exit.USAGE, as_json)
        except (KeyboardInterrupt, SystemExit):
            detail = "Interrupted. Jobs that were started go on. Run the command again to carry on."
            report = _failure("interrupted", detail, Exit.INTERRUPTED, as_json)
        _print(report, as_json)
        raise typer.Exit(report.exit)

    own, shared = (list(inspect.signature(each).parameters.values()) for each in (command, _shared))
    parameters = [*own[1:], *shared]
    run.__dict__["__signature__"] = inspect.Signature(parameters)
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    app.command(name or command.__name__, cls=_Command, help=command.__doc__, **how)(run)


def _shared(
    as_json: Annotated[bool, typer.Option("--json", help="Print only JSON, for errors too.")] = False,
    url: Annotated[str, typer.Option(envvar="V2T_URL", rich_help_panel=_PANEL)] = "http://127.0.0.1:8000",
    key_file: Annotated[
        Path | None,
        typer.Option(
            envvar="V2T_KEY_FILE", help="It holds your key. Or set V2T_KEY.", rich_help_panel=_PANEL
        ),
    ] = None,
    ca_file: Annotated[
        Path | None,
        typer.Option(envvar="V2T_CA_FILE", help="A private certificate authority.", rich_help_panel=_PANEL),
    ] = None,
) -> None:
    """Only its parameters are used."""


class _Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        as_json = "--json" in args
        try:
            return super().parse_args(ctx, args)
        except typer.TyperException as error:
            if as_json:
                _print(_failure("bad_option", error.format_message(), Exit.USAGE, as_json), as_json)
            raise


def _connect(url: str, key_file: Path | None, ca_file: Path | None) -> "Connection":
    from v2t_cli.remote.connection import Connection

    key = (
        key_in(text_of(key_file), str(key_file)) if key_file else key_in(os.getenv("V2T_KEY", ""), "V2T_KEY")
    )
    return Connection(url, key, ca_file)


def _failure(code: str, detail: str, exit_code: Exit, as_json: bool) -> Report:
    if not as_json:
        first, *rest = detail.split("\n")
        for line in (f"v2t: {first}", *(f"  {each}" for each in rest)):
            say(line)
    return Report({"error": {"code": code, "detail": detail}}, (), exit_code)


def _print(report: Report, as_json: bool) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    for line in [json.dumps(report.data)] if as_json else map(visible, report.lines):
        print(line)
