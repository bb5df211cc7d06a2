"""The `v2t` command. Each command imports what it needs when it runs, so that the others start quickly."""

import signal
import sys
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer

from v2t_cli import backup, custody, demo, evaluate, keys, service, study
from v2t_cli.processes import stop_when_input_closes
from v2t_cli.remote import cases, enrol, examine, export, faces, train
from v2t_cli.remote.commands import add_command
from v2t_models.errors import InputError
from v2t_models.faces.weights import FaceModelsUnavailableError, fetch_face_models

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.command()(demo.demo)
app.command()(service.serve)
app.add_typer(keys.app, name="keys")
app.command()(backup.backup)
app.command()(backup.restore)
app.command()(evaluate.evaluate)
app.command()(study.study)
app.add_typer(cases.app, name="cases", rich_help_panel="Client")
for remote in (enrol.enrol, train.train, faces.faces, examine.transcribe, examine.search, export.export):
    add_command(app, remote, rich_help_panel="Client")
app.command(rich_help_panel="Custody")(custody.verify)
app.command(rich_help_panel="Custody")(custody.reproduce)
app.add_typer(custody.audit, name="audit", rich_help_panel="Custody")
for command in (service.migrate, service.api, service.worker, service.scheduler, service.check):
    app.command(rich_help_panel="Deployment")(command)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(version("forensic-v2t"))
        raise typer.Exit


@app.callback()
def options(
    _: Annotated[bool, typer.Option("--version", callback=_show_version, help="Print the version.")] = False,
    tethered: Annotated[bool, typer.Option("--tethered", hidden=True)] = False,
) -> None:
    """Forensic lip-reading of a known person."""
    if tethered:
        stop_when_input_closes()


@app.command("fetch-face-models", rich_help_panel="Deployment")
def fetch(folder: Annotated[Path, typer.Argument(file_okay=False)]) -> None:
    """Put the generic face models in a folder, for V2T_FACE_MODELS to name where there is no network."""
    fetch_face_models(folder)


def main() -> None:
    for stop in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(stop) is not signal.SIG_IGN:
            signal.signal(stop, lambda *_: sys.exit(0))  # Unwinds, so that children are stopped.
    try:
        app(prog_name="v2t")
    except (InputError, FaceModelsUnavailableError, OSError) as error:
        sys.exit(f"v2t: {error}")
